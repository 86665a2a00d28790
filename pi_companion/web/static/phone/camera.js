// The camera's page: it sends a picture, waits for the reply, and only then takes the next.

import { t, worded, translatePage } from "/static/language.js";
import { follow, page, pause, post, stayAwake, voice } from "./link.js";

const FRAME_MS = 100;
const NEXT_PICTURE_MS = 10;
const RETRY_MS = 700;
const LOOK_EVERY_MS = 200;
const LONGEST_SIDE = 1440;
const QUALITY = 0.8;
/** A phone's sensor is four by three, so a wider picture would see less of the table. */
const WANTED = { facingMode: "environment", width: 1440, height: 1080, frameRate: 15 };
const REFUSALS = {
  NotAllowedError: t("The browser may not use the camera. Allow it in this site's settings, and try again."),
  NotFoundError: t("This device has no camera."),
  NotReadableError: t("Another app is using the camera. Close it, and try again."),
};

const byId = (id) => document.getElementById(id);
const video = document.querySelector("video");
const canvas = document.createElement("canvas");
/** The camera's track. Sending stops when this is no longer the one that it began with. */
let track = null;
/** A camera that has stalled keeps showing its last picture, which would pass for a still table. */
let hasNewPicture = true;

function tell(words, tone = "") {
  const status = byId("status");
  if (status.textContent !== words) status.textContent = words;
  status.className = `note ${tone}`;
}

function offer(wanted) {
  for (const id of ["start", "take-over", "stop"]) byId(id).hidden = id !== wanted;
}

function awaitNewPicture() {
  // A browser that can't tell is left to the companion's own check for repeated pictures.
  hasNewPicture = !video.requestVideoFrameCallback;
  video.requestVideoFrameCallback?.(() => (hasNewPicture = true));
}

function takePicture() {
  awaitNewPicture();
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  // Turning the phone swaps these.
  canvas.width = Math.round(video.videoWidth * scale);
  canvas.height = Math.round(video.videoHeight * scale);
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  // Not toBlob: on a phone that can wait seconds for the page to be idle.
  const bytes = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  const jpeg = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at++) jpeg[at] = bytes.charCodeAt(at);
  return jpeg;
}

function stop(words = "", next = "start") {
  track?.stop();
  track = null;
  video.hidden = true;
  tell(words, "bad");
  offer(next);
}

async function start(takeOver) {
  offer(null);
  voice.wake();
  // Before the camera is asked for: Safari grants a first wake lock only just after a tap.
  stayAwake().then((willStay) => (byId("sleepy").hidden = willStay));
  try {
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: WANTED });
    [track] = video.srcObject.getVideoTracks();
    video.hidden = false;
    await video.play();
    hasNewPicture = true;
  } catch (error) {
    return stop(REFUSALS[error.name] ?? t("The camera did not start. Try again."));
  }
  offer("stop");
  keepSending(track, takeOver);
}

async function keepSending(mine, takeOver) {
  while (track === mine) {
    if (document.hidden || mine.muted || !video.videoWidth) {
      tell(t("The camera is paused. Keep this page in front."));
      await pause(RETRY_MS);
      continue;
    }
    if (mine.readyState === "ended" || video.paused) {
      stop();
      return start(false);
    }
    if (!hasNewPicture) {
      await pause(NEXT_PICTURE_MS);
      continue;
    }
    const due = pause(FRAME_MS);
    const reply = await post(`frame?page=${page}&take_over=${takeOver}`, takePicture());
    if (track !== mine) return;
    if (reply?.status === 409) return stop(t("Another phone is the camera."), "take-over");
    if (reply?.ok) {
      takeOver = false;
      tell(t("The companion is watching."), "good");
    } else if (reply?.status !== 429) {
      tell(reply ? worded(reply.json.message) : t("The companion can't be reached. Trying again…"), "bad");
      await pause(RETRY_MS);
    }
    await due;
  }
}

translatePage();
byId("start").addEventListener("click", () => start(false));
byId("take-over").addEventListener("click", () => start(true));
byId("stop").addEventListener("click", () => stop());
byId("speak").addEventListener("click", () => voice.wake());
follow(LOOK_EVERY_MS, () => (byId("speak").checked ? "eager" : "spare"), () => {});
byId("start").disabled = false; // A tap before this script had loaded would be lost.
