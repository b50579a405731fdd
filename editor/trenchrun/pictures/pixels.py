"""Decodes a picture at the size that is wanted, and encodes pixels again."""

import io
import math

from PIL import Image, ImageFile

from trenchrun.pictures.picture import MediaType, Picture

_QUALITY = 92
_WEBP_SIDE = 16_383
_LARGEST_EXACT_COPY = 4_000_000
"""Pixels. A larger WebP is taken for a photograph, which would be vast as a PNG."""


def reduction_for(picture: Picture, across: float) -> int:
    """The largest power of two that it can be shrunk by and still be this many pixels wide."""
    return 1 << max(0, math.floor(math.log2(picture.pixels[0] / max(across, 1))))


def decoded(picture: Picture, reduction: int = 1) -> Image.Image:
    """Grey, RGB or RGBA. Only as much of a JPEG is decoded as that reduction needs."""
    width, height = (max(1, math.ceil(side / reduction)) for side in picture.pixels)
    file = picture.opened()
    drafted = file.draft(None, (width, height))
    image = in_plain_mode(file)
    if image.size == (width, height):
        return image
    return image.resize((width, height), Image.Resampling.BOX, drafted[1] if drafted else None)


def in_plain_mode(image: Image.Image) -> Image.Image:
    """Grey, RGB, or RGBA if any of it is see-through."""
    image.load()
    if image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        return image.convert("RGB") if image.getchannel("A").getextrema()[0] == 255 else image
    return image if image.mode in ("L", "RGB") else image.convert("L" if image.mode == "1" else "RGB")


def encoded(image: Image.Image, media_type: MediaType) -> Picture:
    file = io.BytesIO()
    if isinstance(image, ImageFile.ImageFile):
        image = image.copy()  # An opened file may keep its decoder's state in `info`.
    image.info.clear()
    if media_type is MediaType.PNG:
        image.save(file, "PNG", compress_level=4)
    else:
        image.save(file, media_type.name, quality=_QUALITY, method=1)
    return Picture(media_type, file.getvalue())


def compact_type(image: Image.Image) -> MediaType:
    """The type that holds a photograph in the least room, with its transparency."""
    if image.mode != "RGBA":
        return MediaType.JPEG
    return MediaType.WEBP if max(image.size) <= _WEBP_SIDE else MediaType.PNG


def is_photograph(picture: Picture) -> bool:
    """Whether a copy of it may be a JPEG."""
    if picture.media_type is MediaType.WEBP:
        return math.prod(picture.pixels) > _LARGEST_EXACT_COPY
    return picture.media_type is MediaType.JPEG


def portable(picture: Picture, reduction: int = 1) -> Picture:
    """It as a JPEG or a PNG, which every viewer shows: the very same file, if it is one of those."""
    if reduction == 1 and picture.media_type is not MediaType.WEBP:
        return picture
    image = decoded(picture, reduction)
    lossy = is_photograph(picture) and image.mode != "RGBA"
    return encoded(image, MediaType.JPEG if lossy else MediaType.PNG)
