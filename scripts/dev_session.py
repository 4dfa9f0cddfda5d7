"""Runs `cargo kumiki dev` on a display of its own, for time-dev and make-animation."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time


def go_under_xvfb():
    """Starts this script again under Xvfb, unless it is there already."""
    if "DISPLAY_IS_OURS" not in os.environ:
        os.environ["DISPLAY_IS_OURS"] = "1"
        screen = "-screen 0 1280x720x24 -noreset"
        os.execvp("xvfb-run", ["xvfb-run", "-a", "-s", screen, sys.executable, *sys.argv])


def xdotool(commands):
    return subprocess.run(["xdotool", *commands.split()], capture_output=True, text=True).stdout


class Session:
    def __init__(self, arguments, folder=None):
        command = ["cargo", "kumiki", "dev", *arguments]
        environment = {**os.environ, "RUST_LOG": "kumiki_app=info"}
        self.tool = subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True)
        self.lines = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.tool.send_signal(signal.SIGTERM)
        self.tool.wait()

    def _listen(self):
        for line in self.tool.stderr:
            self.lines.put((time.monotonic(), line))
        self.lines.put((0, "Waiting for a file"))

    def hear(self, words):
        """Waits for a line that has these words. Gives its time, and the rest of it."""
        return self.hear_all(words)[0]

    def hear_all(self, *wanted):
        """As `hear`, for several lines that may come in any order."""
        said, heard = "", {}
        while len(heard) < len(wanted):
            when, line = self.lines.get()
            said += line
            if "Waiting for a file" in line:
                sys.exit(said)
            heard |= {words: (when, line.split(words)[1].strip()) for words in wanted if words in line}
        return [heard[words] for words in wanted]

    def focus(self):
        """Waits until the old build's window has gone, and gives the keys to the new one's."""
        while len(windows := xdotool("search --onlyvisible --name .").split()) != 1:
            time.sleep(0.02)
        xdotool(f"windowfocus --sync {windows[0]}")
        return windows[0]
