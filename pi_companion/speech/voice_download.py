"""Getting a Piper voice onto this device, once."""

import logging
import os
import re
import shutil
import sys
import threading
from pathlib import Path

from pi_companion.errors import DeviceError, UserError
from pi_companion.speech.engines import Piper
from pi_companion.store.files import move
from pi_companion.store.locks import clear_leftovers, scratch_folder

VOICES = "https://huggingface.co/rhasspy/piper-voices/resolve/main"
PATIENCE_SECONDS = 120
SECONDS_TO_CONNECT = 10
OFFLINE_VARIABLE = "HF_HUB_OFFLINE"
"""Hugging Face's own switch. With it set, a voice is downloaded only when somebody asks for one."""
_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>\w+)")

log = logging.getLogger(__name__)
_tried: set[Path] = set()
_trying = threading.Lock()


def model_path(home: Path, voice: str) -> Path:
    return home / "voices" / f"{voice}.onnx"


def _file_names(voice: str) -> tuple[str, str]:
    """The model comes last: once it is in place, the voice is complete."""
    return f"{voice}.onnx.json", f"{voice}.onnx"


def has_voice(home: Path, voice: str) -> bool:
    return all(os.access(model_path(home, voice).with_name(name), os.R_OK) for name in _file_names(voice))


def fetch_voice(home: Path, voice: str, folder: Path | None = None) -> None:
    """Copy the voice from `folder`, or else download it unless a working copy is here already.

    A new copy must speak before it replaces the old one.
    """
    parts = _NAME.fullmatch(voice)
    if parts is None:
        raise UserError(
            "{voice} is not the name of a Piper voice, which is like en_US-ljspeech-medium.",
            voice=repr(voice),
        )
    model = model_path(home, voice)
    clear_leftovers(home)
    if folder is None and has_voice(home, voice) and _audition(model) is None:
        return
    with scratch_folder(model.parent, ".fetching-") as scratch:
        files = [
            _copy(folder, name, scratch) if folder else _download(parts, name, scratch)
            for name in _file_names(voice)
        ]
        if complaint := _audition(files[-1]):
            raise UserError(
                "The voice from {folder} doesn't work. {complaint}",
                folder=folder or "Hugging Face",
                complaint=complaint,
            )
        for file in files:
            with file.open("r+b") as opened:
                os.fsync(opened.fileno())
            move(file, model.with_name(file.name))


def fetch_if_missing(home: Path, voice: str) -> None:
    """One try for each run of the program. The game goes on without the voice, so it never raises."""
    if os.environ.get(OFFLINE_VARIABLE, "0") not in ("", "0"):
        return
    with _trying:
        if (model := model_path(home, voice)) in _tried or has_voice(home, voice):
            return
        _tried.add(model)
        try:
            fetch_voice(home, voice)
        except (UserError, OSError) as refusal:
            log.warning("Playing without the voice, which is tried again at the next start. %s", refusal)


def _audition(model: Path) -> str | None:
    """What is wrong with the voice, if anything."""
    piper = Piper(model)
    try:
        return None if len(piper.synthesise("1, 2, 3.")) else "It is silent."
    except DeviceError as error:
        return str(error)
    finally:
        piper.close()


def _copy(folder: Path, name: str, scratch: Path) -> Path:
    folder = folder.expanduser()
    if not folder.is_dir():
        raise UserError(
            "{folder} is not a folder. Name the folder that holds {name}.", folder=folder, name=name
        )
    found = next(folder.rglob(name), None)
    if found is None:
        raise UserError(
            "There is no {name} in {folder}. A voice needs its .onnx and .onnx.json files.",
            name=name,
            folder=folder,
        )
    return shutil.copyfile(found, scratch / name)


def _download(parts: re.Match[str], name: str, scratch: Path) -> Path:
    import httpx2  # Needed once in the device's life.
    from tqdm import tqdm

    address = "/".join([VOICES, *parts.group("language", "locale", "speaker", "quality"), name])
    patience = httpx2.Timeout(PATIENCE_SECONDS, connect=SECONDS_TO_CONNECT)
    redrawn_every = 0.1 if sys.stderr.isatty() else 30
    try:
        with httpx2.stream("GET", address, follow_redirects=True, timeout=patience) as reply:
            size = int(reply.raise_for_status().headers.get("content-length", 0))
            with (
                (scratch / name).open("wb") as file,
                tqdm(desc=name, total=size, unit="B", unit_scale=True, mininterval=redrawn_every) as bar,
            ):
                for chunk in reply.iter_bytes():
                    bar.update(file.write(chunk))
    except httpx2.HTTPError as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        raise UserError(
            "Could not download {name} from Hugging Face ({cause}). Check the network, or put the voice's "
            "two files in a folder and run `pi-companion voice --from FOLDER`.",
            name=name,
            cause=cause,
        ) from error
    return scratch / name
