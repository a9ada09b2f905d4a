"""A TCP proxy on loopback that adds the latency and the bandwidth limit of a remote server."""

import contextlib
import queue
import socket
import socketserver
import threading
import time
from collections.abc import Iterator

ROUND_TRIP_SECONDS = 0.060
BYTES_PER_SECOND = 5e6 / 8


def _forward_with_delay(source: socket.socket, destination: socket.socket) -> None:
    """Copy bytes from `source` to `destination` until EOF, with the simulated delay."""
    # Each item is (arrival time, chunk). None marks EOF.
    in_transit: queue.SimpleQueue[tuple[float, bytes] | None] = queue.SimpleQueue()

    def send_chunks() -> None:
        with contextlib.suppress(OSError):
            for arrival_time, chunk in iter(in_transit.get, None):
                time.sleep(max(0, arrival_time - time.monotonic()))
                destination.sendall(chunk)
            destination.shutdown(socket.SHUT_WR)

    destination.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sender = threading.Thread(target=send_chunks, daemon=True)
    sender.start()
    transmission_end = 0.0
    with contextlib.suppress(OSError):
        while chunk := source.recv(8192):
            transmission_start = max(transmission_end, time.monotonic())
            transmission_end = transmission_start + len(chunk) / BYTES_PER_SECOND
            in_transit.put((transmission_end + ROUND_TRIP_SECONDS / 2, chunk))
    in_transit.put(None)
    sender.join()


@contextlib.contextmanager
def serve_throttling_proxy(server_url: str) -> Iterator[str]:
    """Yield the URL of a proxy for `server_url`, which has the form `http://127.0.0.1:PORT`."""
    server_port = int(server_url.rpartition(":")[2])

    class ProxyHandler(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            client = self.request
            with socket.create_connection(("127.0.0.1", server_port)) as server:
                upload = threading.Thread(
                    target=_forward_with_delay, args=[client, server], daemon=True
                )
                upload.start()
                _forward_with_delay(server, client)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), ProxyHandler) as proxy:
        proxy.daemon_threads = True
        proxy.block_on_close = False
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()
