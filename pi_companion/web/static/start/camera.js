// Getting pictures from a phone or a webcam, and pointing it at the table.
import { get, getBlob } from "../api.js";
import { button, h, redrawn } from "../dom.js";
import { t, worded } from "../language.js";
import { livePicture, repeat } from "../live.js";
import { Check, picture, task } from "./parts.js";
import { choose } from "./state.js";

const hasPictures = () => getBlob("/api/camera/plain").then(() => true, () => false);

export function phoneStep({ signal, setReady }) {
  const [code, byHand, check] = [h("div.code"), h("p"), new Check(t("Waiting for the phone…"))];
  const drawCode = redrawn(code, (qr) => h("img", { src: qr, alt: t("QR code") }));
  const drawByHand = redrawn(byHand, (link, digits) =>
    t("If it can't scan, open {address} on the phone and type {digits}.", { address: link.split("#")[0], digits }),
  );
  let pairedBefore = null;
  repeat(signal, 700, async () => {
    const [{ camera }, phones, watching] = await Promise.all([get("/api/phone/links"), get("/api/phones"), hasPictures()]);
    const cameras = phones.filter(({ role }) => role === "camera").map(({ id }) => id).join();
    pairedBefore ??= cameras;
    drawCode(camera.qr);
    drawByHand(camera.link, camera.code);
    if (watching) check.show("done", t("The phone is sending pictures."));
    else if (cameras !== pairedBefore) check.show("waiting", t("The phone is past the warning. Now start its camera."));
    setReady(watching);
  });
  return {
    check,
    content: [
      h(
        "ol.tasks",
        task(code, h("p", t("Point the phone's camera app at this code, and tap the link that appears."))),
        task(
          picture("warning"),
          h("p", t("The phone warns that the connection is not private. That is expected: it has never met this computer. The pictures stay in your home.")),
          h("p.hint", t("On an iPhone, tap Show Details, then “visit this website”. On Android, tap Advanced, then Proceed.")),
        ),
        task(picture("allow"), h("p", t("Tap “Start the camera” on the phone, and allow it to use the camera."))),
      ),
      h(
        "details.card",
        h("summary", t("Nothing opens on the phone?")),
        h("p", t("The phone and this computer must be on the same Wi-Fi, and not on a guest network. If this computer asks whether to allow connections, say yes.")),
        byHand,
      ),
    ],
  };
}

export function webcamStep({ state, signal, setReady, refresh }) {
  const check = new Check(t("Waiting for the camera…"));
  const onAMac = /Macintosh/.test(navigator.userAgent) && !state.is_on_a_pi && h("p.hint", t("If you said no before, allow Terminal under System Settings, Privacy & Security, Camera."));
  const another = () => choose({ webcam: (state.choices.webcam + 1) % state.webcams }).then(refresh);
  const anotherButton = button(t("Try another camera"), another, "", { hidden: true });
  repeat(signal, 700, async () => {
    const [{ fault_messages: faults }, now, watching] = await Promise.all([get("/api/view"), get("/api/start"), hasPictures()]);
    state.webcams = now.webcams;
    anotherButton.hidden = now.webcams < 2;
    if (watching) check.show("done", t("The camera is sending pictures."));
    else if (faults.camera) check.show("trouble", worded(faults.camera));
    setReady(watching);
  });
  return {
    check,
    content: [
      h("ul.tasks", task(picture("webcam"), h("p", t("Plug the camera in. If the computer asks whether it may be used, say yes.")), onAMac)),
      livePicture(signal, "plain", t("What the camera sees now")),
      anotherButton,
    ],
  };
}

export function propStep({ state, signal, setReady }) {
  const check = new Check(t("Waiting for the camera…"));
  const look = async () => {
    // No board need be there yet, so where its edges lie is judged in the next step.
    const advice = (await get("/api/camera/aim")).filter(({ kind }) => kind !== "cut-off");
    if (advice.length) check.show("trouble", ...advice.map(({ message }) => worded(message)), t("This is only advice: if it looks right, go on."));
    else check.show("done", t("The picture is bright and sharp."));
    setReady(true);
  };
  repeat(signal, 800, look, (error) => (check.show("trouble", error.message), setReady(false)));
  const how =
    state.watcher === "phone"
      ? task(picture("prop"), h("p", t("Stand a stool or a box, 55 to 75 cm high, beside the board. Lay a chopping board on it so that half sticks out, and weigh the back down with 2 kg of rice. Tape the phone to the front, screen up, and plug it in.")))
      : task(picture("webcam"), h("p", t("Fix the camera about 60 cm above the table, looking down.")));
  return {
    check,
    content: [
      h("ul.tasks", how),
      h("p", t("It must see the whole board, and some bare table beside it to throw the die on.")),
      livePicture(signal, "plain", t("What the camera sees now")),
    ],
  };
}
