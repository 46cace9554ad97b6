"""The Streamlit page. It shows and edits; rules live in `scorer` and geometry in `vision`.

A screen is a module with `show()`, listed in `main`. Most draw a template through `view`, which
brings each tap back as a call of one of the screen's actions.
"""
