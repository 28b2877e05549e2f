"""Which files in a folder are taken for video or sound. One that is named may have any suffix."""

VIDEO_SUFFIXES = {
    *(".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mxf", ".wmv", ".asf", ".flv", ".ogv"),
    *(".mpg", ".mpeg", ".m2v", ".vob", ".ts", ".m2ts", ".mts", ".m2t", ".wtv", ".3gp", ".dv"),
}
SOUND_SUFFIXES = {".wav", ".mp3", ".mp2", ".m4a", ".aac", ".flac", ".ogg", ".opus", ".mka", ".aiff"}
