"""A camera app's MJPEG and RTSP streams, on loopback. Each sends until it is told otherwise."""

import base64
import itertools
import queue
import socketserver
import ssl
import struct
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2
import numpy as np

PASSWORD = "hunter2"
LOGIN = base64.b64encode(f"mum:{PASSWORD}".encode()).decode()
FRAME_SECONDS = 0.02
COUNTING = Path(__file__).with_name("counting.h264")
"""Sixty frames by FFmpeg's libx264, tuned for no latency. Each is grey, four times as light as its number."""
_TS_PACKETS = 7 * 188


def grey(level):
    return np.full((240, 320, 3), level, np.uint8)


class _Handler(socketserver.StreamRequestHandler):
    def read_request(self):
        first, *rest = iter(lambda: self.rfile.readline().decode().strip(), "")
        return first.split(), {
            name.lower(): value for name, _, value in (line.partition(": ") for line in rest)
        }

    def reply(self, *lines, body=""):
        self.wfile.write("\r\n".join([*lines, "", body]).encode())

    def handle(self):
        with suppress(OSError, ValueError):
            self.converse()

    def keep_sending(self, parts):
        for part in parts:
            if self.server.closed.wait(FRAME_SECONDS) or self.server.state == "drop":
                return
            if self.server.state != "hang":
                self.wfile.write(part)


class Mjpeg(_Handler):
    def converse(self):
        _, headers = self.read_request()
        if self.server.state == "hang":
            self.server.closed.wait()
        elif headers.get("authorization") != f"Basic {LOGIN}":
            self.reply("HTTP/1.0 401 Unauthorized", 'WWW-Authenticate: Basic realm="camera"')
        else:
            self.reply("HTTP/1.0 200 OK", "Content-Type: multipart/x-mixed-replace; boundary=frame")
            self.keep_sending(iter(self.part, None))

    def part(self):
        jpeg = cv2.imencode(".jpg", grey(self.server.level))[1].tobytes()
        return b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)


class Rtsp(_Handler):
    """MPEG-TS in RTP, interleaved on the one connection."""

    SDP = "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=camera\r\nt=0 0\r\nm=video 0 RTP/AVP 33\r\na=control:0\r\n"

    def converse(self):
        method = None
        while method != "PLAY":
            (method, *_), headers = self.read_request()
            body = self.SDP if method == "DESCRIBE" else ""
            transport = ["Transport: RTP/AVP/TCP;unicast;interleaved=0-1"] if method == "SETUP" else []
            always = [f"CSeq: {headers['cseq']}", "Session: 1", f"Content-Length: {len(body)}"]
            self.reply("RTSP/1.0 200 OK", *always, *transport, body=body)
        self.play()

    def play(self):
        film = self.server.film
        chunks = itertools.cycle(film[at : at + _TS_PACKETS] for at in range(0, len(film), _TS_PACKETS))
        self.keep_sending(itertools.starmap(self.packet, enumerate(chunks)))

    def packet(self, number, chunk):
        rtp = struct.pack(">BBHII", 0x80, 33, number % 65536, number * 900, 1) + chunk
        return struct.pack(">cBH", b"$", 0, len(rtp)) + rtp


class H264(Rtsp):
    """As a network camera sends it. A frame goes out for each thing put in the server's `cues`."""

    SDP = Rtsp.SDP.replace("AVP 33", "AVP 96\r\na=rtpmap:96 H264/90000")

    def play(self):
        frame = 0
        for number, unit in enumerate(COUNTING.read_bytes().split(b"\0\0\1")[1:]):
            is_picture = unit[0] & 0x1F in (1, 5)
            if is_picture:
                self.server.cues.get()
            rtp = struct.pack(">BBHII", 0x80, is_picture << 7 | 96, number, frame * 9000, 1) + unit.rstrip(
                b"\0"
            )
            self.wfile.write(struct.pack(">cBH", b"$", 0, len(rtp)) + rtp)
            frame += is_picture
        self.server.closed.wait()


def number_of(frame) -> int:
    """Which of the counting film's it is."""
    return round(frame.image.mean() / 4)


def transport_stream(path, level):
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mpg2"), 25, (320, 240))
    for _ in range(250):
        writer.write(grey(level))
    writer.release()
    return path.read_bytes()


@contextmanager
def streaming(handler, film=b"", certificate=None):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        server.state, server.level, server.film, server.closed = "", 60, film, threading.Event()
        server.cues, server.daemon_threads = queue.SimpleQueue(), True
        if certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(certificate)
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.address = f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield server
        finally:
            server.closed.set()
            server.shutdown()
