"""Getting a Piper voice onto this device, once."""

import os
import re
import shutil
from pathlib import Path

from pi_companion.errors import DeviceError, UserError
from pi_companion.speech.engines import Piper
from pi_companion.store.locks import clear_leftovers, scratch_folder

VOICES = "https://huggingface.co/rhasspy/piper-voices/resolve/main"
PATIENCE_SECONDS = 120
_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>\w+)")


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
            with file.open("rb") as opened:
                os.fsync(opened.fileno())
            file.replace(model.with_name(file.name))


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
    try:
        with httpx2.stream("GET", address, follow_redirects=True, timeout=PATIENCE_SECONDS) as reply:
            size = int(reply.raise_for_status().headers.get("content-length", 0))
            with (
                (scratch / name).open("wb") as file,
                tqdm(desc=name, total=size, unit="B", unit_scale=True) as bar,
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
