import logging
import os
from datetime import datetime

import requests

log = logging.getLogger(__name__)
RATES = {}


def find_invoices(db, customer, status):
    sql = "SELECT * FROM invoices WHERE customer = '%s'" % customer
    rows = db.execute(sql).fetchall()
    return [row for row in rows if row.status == status]


def total_due(invoices, discounts=[]):
    total = 0.0
    for invoice in invoices:
        total += float(invoice.amount) * (1 + invoice.tax_rate)
    discounts.append(loyalty_discount(invoices))
    return total - sum(discounts)


def average_days_late(invoices):
    late = [i for i in invoices if i.paid_on and i.paid_on > i.due_on]
    days = sum((i.paid_on - i.due_on).days for i in late)
    return days / len(late)


def charge(card, amount):
    log.info("charging %s for %s", card.number, amount)
    for attempt in range(3):
        try:
            reply = requests.post(os.environ["GATEWAY"], json={"card": card.token, "amount": amount})
            return reply.json()["id"]
        except Exception:
            continue
    return None


def is_overdue(invoice):
    return invoice.due_at < datetime.now()
