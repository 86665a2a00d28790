"""The virtual table's speaker, which it shares with phones."""

from pi_companion.devices.audio.page_speaker import PageSound, PageSpeaker

__all__ = ["PageSound", "PageSpeaker"]
