"""Changes of colour, shape and sharpness that leave a picture's labels true."""

import cv2
import numpy as np


def recoloured(
    pixels: np.ndarray, rng: np.random.Generator, *, negative: bool = False
) -> np.ndarray:
    """Another light, white balance, saturation and contrast; `negative` turns ivory to black."""
    saturation = 0 if rng.random() < 0.04 else rng.uniform(0.55, 1.35)
    mix = np.eye(3) * saturation + (1 - saturation) / 3 + rng.normal(0, 0.035, (3, 3))
    if negative:
        mix = mix - 2 / 3
    gains = rng.uniform(0.55, 1.25) * (1 + rng.normal(0, 0.06, (3, 1)))
    offset = gains[:, 0] * (255 if negative else 0) + rng.uniform(-25, 30)
    pixels = cv2.transform(pixels, np.column_stack([mix * gains, offset]))
    curve = (np.arange(256) / 255) ** np.exp(rng.normal(0, 0.2)) * 255
    return cv2.LUT(pixels, curve.astype(np.uint8))


def wavy(crop: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The marks bent a little, as another carver would cut them."""
    height, width = crop.shape[:2]
    coarse = rng.normal(0, width / 55, (6, 6, 2)).astype(np.float32)
    places = np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32)
    places += cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
    x, y = cv2.split(places)
    return cv2.remap(crop, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def degraded(pixels: np.ndarray, rng: np.random.Generator, coarsest: float) -> np.ndarray:
    """At times fewer pixels (down to the share `coarsest`), shake, noise or a harsh JPEG."""
    size = pixels.shape[1::-1]
    if rng.random() < 0.3:
        fx, fy = rng.uniform(coarsest, 1) * rng.uniform(0.9, 1.1, 2)
        small = cv2.resize(pixels, None, fx=fx, fy=fy, interpolation=cv2.INTER_AREA)
        if rng.random() < 0.4:
            _, packed = cv2.imencode(
                ".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 90))]
            )
            small = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
        pixels = cv2.resize(small, size)
    elif rng.random() < 0.1:
        pixels = cv2.blur(pixels, (3, 1) if rng.random() < 0.5 else (1, 3))
    if rng.random() < 0.15:
        strength = int(rng.integers(3, 14))
        noise = rng.integers(-strength, strength + 1, pixels.shape, np.int8)
        pixels = cv2.add(pixels, noise, dtype=cv2.CV_8U)
    return pixels
