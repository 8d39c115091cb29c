"""ERPNext's REST API and Odoo's JSON-2 API. Neither refuses a second record with our key."""

import json
import re
import uuid
from collections import defaultdict
from datetime import date
from urllib.parse import unquote

from counterparts.faults import Faults
from doubles.loopback import Answer, Loopback, json_reply


class Erp(Loopback):
    """Its actions are `find`, `create` and `update`."""

    def __init__(self):
        super().__init__()
        self.key = f"{uuid.uuid4().hex[:15]}:{uuid.uuid4().hex[:15]}"
        self.customers = ["Demo Customer"]
        self.records = defaultdict(list)
        self.faults = Faults()

    def settings(self):
        return {"system": self.system, "url": self.url, "key": self.key, "values": self.values}

    def shipments(self):
        """What each says of its box."""
        return [record[self.description] for record in self.records[self.shipment]]

    @staticmethod
    def matching(records, conditions):
        assert all(operator == "=" for _, operator, _ in conditions)
        return [one for one in records if all(one.get(k) == v for k, _, v in conditions)]


class ErpNext(Erp):
    system, shipment, description = "erpnext", "Shipment", "description_of_content"
    values = {
        "company": "Made-up Trucking",
        "item_code": "TRUCKING",
        "pickup_address": "Yard-Shipping",
        "delivery_address": "Port-Shipping",
    }
    # By DocType: the fields that it needs, and the others that it has.
    FIELDS = {
        "Shipment": (
            "pickup_address_name delivery_address_name value_of_goods pickup_date "
            "description_of_content",
            "shipment_id awb_number pickup_from_type pickup_company delivery_to_type "
            "delivery_customer",
        ),
        "Sales Invoice": (
            "customer company items",
            "po_no currency set_posting_time posting_date due_date remarks",
        ),
    }

    def invoices(self):
        invoices = self.records["Sales Invoice"]
        return [(one["customer"], [i["qty"] * i["rate"] for i in one["items"]]) for one in invoices]

    def validate(self, doctype, record):
        needed, others = (set(names.split()) for names in self.FIELDS[doctype])
        assert all(record[name] for name in needed) and record.keys() <= {"name", *needed, *others}
        assert all(date.fromisoformat(record[name]) for name in record if name.endswith("_date"))
        assert all(one["item_code"] == "TRUCKING" for one in record.get("items", []))
        customer = record.get("customer") or record["delivery_customer"]
        if customer not in self.customers:
            kind = "LinkValidationError"
            text = f"frappe.exceptions.{kind}: Could not find Customer: {customer}"
            raise Answer(json_reply({"exc_type": kind, "exception": text}, 417))
        return record

    def handle(self, request):
        if request.headers["Authorization"] != f"token {self.key}":
            return json_reply({"exc_type": "AuthenticationError"}, 401)
        path = re.fullmatch(r"/api/resource/([^/]+)(?:/(.+))?", unquote(request.path))
        doctype, name = path.groups()
        assert doctype in self.FIELDS and (name is not None) == (request.method == "PUT")
        records = self.records[doctype]

        def find():
            assert request.query.keys() <= {"filters", "fields", "limit_page_length"}
            fields = json.loads(request.query.get("fields", '["name"]'))
            found = self.matching(records, json.loads(request.query.get("filters", "[]")))
            page = found[: int(request.query.get("limit_page_length", 20))]
            return json_reply({"data": [{field: one[field] for field in fields} for one in page]})

        def create():
            record = self.validate(doctype, request.json()) | {"name": f"DOC-{len(records):05}"}
            records.append(record)
            return json_reply({"data": record})

        def update():
            [record] = self.matching(records, [("name", "=", name)])
            record |= self.validate(doctype, record | request.json())
            return json_reply({"data": record})

        act = {"GET": find, "POST": create, "PUT": update}[request.method]
        return self.faults.befall(act.__name__, act)


class Odoo(Erp):
    system, shipment, description = "odoo", "stock.picking", "note"
    values = {"picking_type_id": 2, "database": "firm"}
    FIELDS = {
        "res.partner": {"name": str},
        "stock.picking": {"origin": str, "partner_id": int, "picking_type_id": int, "note": str},
        "account.move": {"partner_id": int, "invoice_line_ids": list}
        | dict.fromkeys(
            ["move_type", "ref", "invoice_origin", "invoice_date", "invoice_date_due"], str
        ),
    }

    def invoices(self):
        def amounts(lines):
            assert all(line[:2] == [0, 0] for line in lines)
            return [line["quantity"] * line["price_unit"] for _, _, line in lines]

        return [
            (self.customers[one["partner_id"] - 1], amounts(one["invoice_line_ids"]))
            for one in self.records["account.move"]
            if one["move_type"] == "out_invoice"
        ]

    def handle(self, request):
        if request.headers["Authorization"] != f"bearer {self.key}":
            refusal = {"name": "werkzeug.exceptions.Unauthorized", "message": "Invalid apikey"}
            return json_reply(refusal, 401)
        assert (request.method, request.headers["X-Odoo-Database"]) == ("POST", "firm")
        model, method = re.fullmatch(r"/json/2/([\w.]+)/(\w+)", request.path).groups()
        self.records["res.partner"] = [
            {"id": id, "name": name} for id, name in enumerate(self.customers, 1)
        ]
        records, types = self.records[model], self.FIELDS[model]

        def checked(values):
            assert all(type(value) is types[name] for name, value in values.items())
            return values

        def find(domain, fields, limit=None):
            assert all(name in types for name, _, _ in domain)
            found = self.matching(records, domain)[:limit]
            return [{field: one[field] for field in fields} for one in found]

        def create(vals_list):
            [values] = vals_list
            records.append(checked(values) | {"id": len(records) + 1})
            return [len(records)]

        def update(ids, vals):
            for id in ids:
                records[id - 1] |= checked(vals)
            return True

        act = {"search_read": find, "create": create, "write": update}[method]
        return self.faults.befall(act.__name__, lambda: json_reply(act(**request.json())))
