export const ROW_HEIGHT = 36;
export const HEADER_HEIGHT = 35;
export const GUTTER_WIDTH = 76;
