"""A private X display with a window manager, for scripts that drive the real window."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def call(*command: object) -> str:
    return subprocess.run(list(map(str, command)), capture_output=True, text=True).stdout


@contextmanager
def running(*command: object) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def shown() -> tuple[int, int]:
    """The generation and the population in the window's title."""
    numbers = re.findall(r"\d+", call("xdotool", "getactivewindow", "getwindowname"))
    return (int(numbers[0]), int(numbers[1])) if len(numbers) == 2 else (0, 0)


@contextmanager
def desktop(width: int, height: int) -> Iterator[tuple[subprocess.Popen[str], Path]]:
    """The X server, and the folder that stands in for the player's own."""
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        server = stack.enter_context(running("Xvfb", "-displayfd", 1, "-screen", 0, f"{width}x{height}x24", "-nolisten", "tcp", "-noreset"))
        os.environ.pop("WAYLAND_DISPLAY", None)
        os.environ.update(DISPLAY=":" + (server.stdout.readline().strip() if server.stdout else ""), WINIT_X11_SCALE_FACTOR="1")
        os.environ.update(dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"], home))
        stack.enter_context(running("openbox", "--sm-disable"))
        while not call("xdotool", "get_num_desktops"):
            time.sleep(0.1)
        yield server, Path(home)
