// A target is `{ what, of, least | most | under, unit }`. `of(median, database)` gives the number that is judged, where
// `median(figure, contender)` is a measured figure. `least` may differ by database.

export const DATABASES = ['sqlite', 'postgres'];

export const isNinefold = ({ name }) => DATABASES.includes(name);

export const rateAgainst = (peer, figure) => (median, database) =>
  median(figure, database) / median(figure, peer);

export const speedAgainst = (peer, figure) => (median, database) =>
  median(figure, peer) / median(figure, database);

export const quotient = (above, below) => (median, database) =>
  median(above, database) / median(below, database);

export const itself = (figure) => (median, database) => median(figure, database);
