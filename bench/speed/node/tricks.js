// The peers' game: four seats, ten hidden cards each, follow suit, and hand after hand.

export const pack = () => [..."SCDH"].flatMap((suit) => [..."56789TJQKA"].map((rank) => rank + suit));
export const share = (cards) => [0, 1, 2, 3].map((seat) => cards.slice(seat * 10, seat * 10 + 10));

export function legalCards(hand, trick) {
  const following = hand.filter((card) => card[1] === trick[0]?.[1]);
  return following.length ? following : hand;
}

export function winner(trick, leader) {
  const height = (card) => (card[1] === trick[0][1] ? "56789TJQKA".indexOf(card[0]) : -1);
  const heights = trick.map(height);
  return (leader + heights.indexOf(Math.max(...heights))) % 4;
}
