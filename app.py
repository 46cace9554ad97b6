"""The page for `streamlit run app.py`. `hupai app` serves the same page, also to a phone."""

from hupai.page.main import main

main()
