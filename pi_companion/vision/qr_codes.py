"""Reads QR codes. OpenCV's own reader is no use here: Debian builds it without its decoder."""

import cv2
import zxingcpp

from pi_companion.vision.sightings import Image

_ONLY_QR = zxingcpp.barcode_formats_from_str("QRCode")


def qr_codes_in(image: Image) -> list[bytes]:
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    return [code.bytes for code in zxingcpp.read_barcodes(grey, formats=_ONLY_QR)]
