"""The text formats, by extension."""

from collections.abc import Callable

from scenedet.formats import edit_list, ffmetadata, json_file, scene_csv, subrip, webvtt, youtube
from scenedet.timeline import Segmentation

SEGMENT_FORMATS: dict[str, Callable[[Segmentation], str]] = {
    ".json": json_file.dumps,
    ".jsonl": json_file.dumps_lines,
    ".csv": scene_csv.dumps,
    ".vtt": webvtt.dumps,
    ".ffmeta": ffmetadata.dumps,
    ".txt": youtube.dumps,
    ".otio": edit_list.dumps_otio,
    ".edl": edit_list.dumps_edl,
}
SUBTITLES = ".srt"
TEXT_FORMATS = SEGMENT_FORMATS | {SUBTITLES: subrip.dumps}
