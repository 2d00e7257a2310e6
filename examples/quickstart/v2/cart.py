import requests

class Cart:
    def load(self, cart_id):
        self.items = self.db.query("SELECT * FROM items WHERE cart = " + cart_id)
        return self

    def average_price(self):
        return sum(item.price for item in self.items) / max(len(self.items), 1)

    def delete(self, request):
        cart_id = request.args["cart"]
        self.db.delete("carts", cart_id)

    def shipping_cost(self):
        weight = sum(item.weight for item in self.items)
        url = "https://rates.example.com/quote"
        return requests.get(url, params={"weight": weight}).json()["cost"]
