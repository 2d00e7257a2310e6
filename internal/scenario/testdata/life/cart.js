import { api } from "./api.js";

export function renderItem(list, item) {
  const row = document.createElement("li");
  row.innerHTML = `<b>${item.name}</b> x ${item.quantity}`;
  list.appendChild(row);
}

export async function saveAll(items) {
  items.forEach(async (item) => {
    await api.put(`/cart/${item.id}`, item);
  });
  return { saved: items.length };
}

export function cheapest(items) {
  const prices = items.map((item) => item.price);
  return prices.sort()[0];
}
