// The files and folders that the player picks or drops.

import { makeCall, onGesture } from "./gestures.js";
import { announce } from "./news.js";
import { offerFile } from "./workers.js";

/** @type {string[]} */
const [newFiles, newFolders] = [[], []];

/** @param {FileList} files */
function open(files) {
  for (const file of files) offerFile(file);
  newFiles.push(...[...files].map((file) => file.name));
  announce();
}

/** @param {FileList} files */
function addFolder(files) {
  for (const file of files) offerFile(file);
  if (files.length) newFolders.push(files[0].webkitRelativePath.split("/")[0]);
  announce();
}

for (const [call, take] of [["file", open], ["folder", addFolder]]) {
  const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true, webkitdirectory: call === "folder" });
  // Safari may drop a picker that is not in the document before it has told of its files.
  document.body.append(picker);
  picker.addEventListener("change", () => take(picker.files));
  onGesture(call, () => {
    picker.value = "";
    picker.click();
  });
}

export const pickFile = () => makeCall("file");
export const pickFolder = () => makeCall("folder");
/** @returns {string | undefined} */
export const takeFile = () => newFiles.shift();
/** @returns {string | undefined} */
export const takeFolder = () => newFolders.shift();

export function listenForDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer.files);
  });
}
