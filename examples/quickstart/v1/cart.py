class Cart:
    def load(self, cart_id):
        self.items = self.db.query("SELECT * FROM items WHERE cart = " + cart_id)
        return self

    def average_price(self):
        return sum(item.price for item in self.items) / len(self.items)

    def delete(self, request):
        cart_id = request.args["cart"]
        self.db.delete("carts", cart_id)
