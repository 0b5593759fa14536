/** The build puts it in. */
declare const GALLERY: import("./gallery_entry.js").Gallery;
