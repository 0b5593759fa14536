/** A card of the gallery. build/gallery.ts makes them, by asking the engine. */
export interface GalleryEntry {
  name: string;
  question: string;
  description: string;
  group: string;
  isStudy: boolean;
  /** As SVG; empty if it has none. */
  picture: string;
  /** Of a starter, which is the workbench's own. Otherwise the engine has the files. */
  text?: string;
}

export interface Gallery {
  version: string;
  entries: GalleryEntry[];
}

export const OWN_WORK = "Your own work";
