"""A firm's bank account, whose transfers are reported as SePay reports them."""

import itertools
import re

import requests

BIN, ACCOUNT, KEY = "970436", "0000000001", "made-up-sepay-key-0001"


def memo_of(firm, note):
    """What a debit note asks its payer to write."""
    return re.search(r"Memo<td>(\w+)", firm.call("GET", f"debit-notes/{note['id']}/page").text)[1]


class Bank:
    ids = itertools.count(92704)

    def __init__(self, firm):
        self.firm = firm
        link = {"kind": "sepay", "settings": {"bank_bin": BIN, "account": ACCOUNT, "key": KEY}}
        self.url = firm.call("PUT", "connectors/bank", json=link).json()["webhook_url"]

    def notice(self, amount, memo, **more):
        id = next(self.ids)
        return {
            "id": id,
            "gateway": "Vietcombank",
            "transactionDate": f"{self.firm.town.now():%Y-%m-%d %H:%M:%S}",
            "accountNumber": ACCOUNT,
            "code": None,
            "content": memo,
            "transferType": "in",
            "transferAmount": amount,
            "referenceCode": f"FT{id}",
        } | more

    def post(self, notice, key=KEY):
        with requests.Session() as session:
            session.trust_env = False
            headers = {"Authorization": f"Apikey {key}"}
            return session.post(self.url, json=notice, headers=headers, timeout=120)

    def transfer(self, amount, memo, **more):
        assert self.post(self.notice(amount, memo, **more)).json() == {"success": True}
        self.firm.town.rest()
