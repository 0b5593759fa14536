// What you may want to change. Times are in milliseconds, and texts are shown as they are written.
const settings = {
  // "key": the time runs to the first key press, such as the one that a voice key sends.
  // "typed": people type the name. The time runs to its first letter, and the name is scored.
  response: "key",
  fixationTime: 500,
  deadline: 3000, // a picture that gets no response by then has no time
  blankTime: 750,
  // An address of yours that takes the data as a form with one file. Empty: the file is downloaded.
  uploadTo: "",
  texts: {
    familiarisation:
      "You will see some pictures with their names. Please learn the names, and use them later.",
    key: "Name each picture aloud, as quickly and accurately as you can.\n" +
      "Unless a microphone is in use, press the space bar as you begin to speak.",
    typed: "Type the name of each picture, as quickly and accurately as you can, then press Enter.",
    pause: "Take a short break.",
    goOn: "Press the space bar to go on.",
    stop: "Stop here, and save the responses so far?",
    uploaded: "Thank you. Your responses have been sent.",
    downloaded: "Thank you. Your responses are in your downloads folder. Please pass on this file:",
    saveAgain: "Save the file again",
  },
};
