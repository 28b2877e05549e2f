"""Make interlaced frames fit for FFmpeg's scaler.

It scales the two fields apart, and refuses a 4:2:0 frame, going in or coming out, whose height is
no multiple of four.
"""

from typing import cast

from av.filter import Graph
from av.video.frame import VideoFrame

ROW_MULTIPLE = 4


class Fields:
    """Progressive frames pass as they are. No pixels are copied. Not for several threads."""

    def __init__(self) -> None:
        self._setup: tuple[object, ...] = ()

    def one(self, frame: VideoFrame) -> VideoFrame:
        """The top field, as a progressive frame.

        Together the two would show motion as a comb, and a cut can fall between them.
        """
        return self._filtered(frame, "field", "top") if frame.interlaced_frame else frame

    def both(self, frame: VideoFrame) -> VideoFrame:
        """Still interlaced, less the last rows if the height requires it."""
        if not frame.interlaced_frame or not (surplus := frame.height % ROW_MULTIPLE):
            return frame
        return self._filtered(frame, "crop", f"iw:ih-{surplus}:0:0")

    def _filtered(self, frame: VideoFrame, name: str, arguments: str) -> VideoFrame:
        size, pixels = f"{frame.width}x{frame.height}", frame.format.name
        if self._setup != (setup := (name, size, pixels)):
            graph = Graph()
            graph.threads = 1  # Idle threads would hang a process that is forked later.
            source = graph.add("buffer", video_size=size, pix_fmt=pixels, time_base="1/1")
            graph.link_nodes(source, graph.add(name, arguments), graph.add("buffersink"))
            graph.configure()
            self._graph, self._setup = graph, setup
        self._graph.push(frame)
        return cast(VideoFrame, self._graph.pull())
