"""Reads the store as its users do, and writes the model's changes as plans."""
import base64
import os
from typing import Any

from nacl.bindings import sodium_pad
from nacl.public import Box, PrivateKey, PublicKey

from documents import comment_for, entries_between, is_document, states_of, stored_form, text_of
from letod import Letod
from roles import ADMIN
from world import Address, Change, ChangeSet, Entry, Item, Namespace

Json = dict[str, Any]


def state_of(row: Json) -> Json:
    return {"value": row["value"], "secret": bool(row.get("secret")), "comment": row.get("comment", "")}


class Plans:
    def __init__(self, server: Letod) -> None:
        self._server = server
        self._public_key = bytes.fromhex(server.ok(ADMIN, "PUT", "/secret-key", {})["publicKey"])
        self._sender = PrivateKey.generate()
        self._box = Box(self._sender, PublicKey(self._public_key))
        self._count = 0
        # The store's id for each serial number.
        self.ids: dict[int, str] = {}
        # Each with the user who sent it.
        self.sent: list[tuple[str, Json]] = []

    def seal(self, value: str, address: Address, kind: str = "c") -> Json:
        nonce = os.urandom(Box.NONCE_SIZE)
        content = f"{kind}{address}\n".encode() + sodium_pad(value.encode(), 64)
        box = base64.urlsafe_b64encode(bytes(self._sender.public_key) + self._box.encrypt(content, nonce).ciphertext)
        return {"value": f"leto1{kind}.{self._public_key[:4].hex()}.{nonce.hex()}.{box.decode().rstrip('=')}",
                "secret": True}

    def path(self, namespace: Namespace) -> str:
        return f"/namespaces/{self.ids[namespace.serial]}"

    def rows(self, namespace: Namespace, release: int = 0) -> dict[str, Json]:
        stored = self.stored(namespace, release)
        return states_of(stored) if is_document(namespace.address.name) else stored

    def stored(self, namespace: Namespace, release: int = 0) -> dict[str, Json]:
        state = self._server.ok("viewer", "GET", self.path(namespace) + (f"?release={release}" if release else ""))
        return {row["key"]: state_of(row) for row in state["items"]["rows"]}

    def gray(self, namespace: Namespace) -> Json:
        return self._server.ok("viewer", "GET", f"{self.path(namespace)}/gray") or {"revision": 0, "entries": []}

    def wrap(self, sets: list[Json], origin: str = "edit") -> Json:
        self._count += 1
        is_new = any(each["action"].startswith("make-") or each.get("gray", {}).get("action") == "trim"
                     for each in sets)
        version = 4 if any(is_document(each["address"]) for each in sets) else 3 if is_new else 2
        if any(rule.get("labelPercent") for each in sets for rule in each.get("gray", {}).get("audience", ())):
            version = 7
        return {"letoplan": version, "id": f"change-{self._count}", "origin": origin, "namespaces": sets}

    def anew(self, plan: Json) -> Json:
        """Under another id."""
        return self.wrap(plan["namespaces"], plan["origin"])

    def write(self, user: str, change: Change, origin: str) -> Json:
        plan = self.wrap([self.write_set(part) for part in change], origin)
        self.sent.append((user, plan))
        return plan

    def write_set(self, part: ChangeSet) -> Json:
        namespace = part.seen
        written: Json = {"address": str(namespace.address), "action": part.action}
        if part.action != "create":
            written |= {"id": self.ids[namespace.serial], "baseRelease": len(namespace.releases)}
        elif is_document(namespace.address.name):
            written["form"] = {"layersByKey": True}
        rows = self.rows(namespace, len(namespace.releases)) if part.entries and part.action == "edit" else {}
        in_gray = {}
        if part.gray:
            gray = self.gray(namespace)
            in_gray = {entry["key"]: entry for entry in gray["entries"]}
            written["gray"] = {"action": part.gray, "base": gray["revision"]}
        if part.gray == "send":
            labels, app, is_share = part.audience
            written["gray"]["audience"] = [{"app": app, "labels": labels, "ips": part.audience.ips,
                                            "labelPercent": 100 * is_share}]
        written["entries"] = [in_gray[entry.key] if entry.from_gray else self._entry(entry, rows, namespace.address)
                              for entry in part.entries]
        if part.text:
            written["entries"] = self._as_text(part, rows, written["entries"])
        return written

    def _as_text(self, part: ChangeSet, rows: dict[str, Json], entries: list[Json]) -> list[Json]:
        before = self.stored(part.seen, len(part.seen.releases)) if part.seen.releases else {}
        if part.text == "in clear" and any(row["secret"] for row in rows.values()):
            named = {entry.key for entry in part.entries if entry.stored}
            rows = {key: row if key in named else row | {"value": part.seen.items[key].value, "secret": False}
                    for key, row in rows.items()}
            before = stored_form(text_of(rows), rows)
        wanted = rows | {entry["key"]: entry.get("wanted", {}) for entry in entries}
        wanted = {key: state for key, state in wanted.items() if state}
        return entries_between(before, stored_form(text_of(wanted), wanted))

    def _entry(self, entry: Entry, rows: dict[str, Json], address: Address) -> Json:
        written: Json = {"key": entry.key, "action": "create"}
        if entry.base:
            written |= {"action": "update" if entry.wanted else "delete", "base": rows[entry.key]}
        if entry.stored:
            written["wanted"] = {"value": "unmark." * entry.unmarks + entry.stored, "secret": True}
        elif entry.wanted:
            written["wanted"] = self.state(entry.wanted, address)
        if entry.wanted:
            written["wanted"]["comment"] = comment_for(entry.wanted.value)
        if entry.renamed_from:
            written["renamedFrom"] = entry.renamed_from
        return written

    def state(self, item: Item, address: Address) -> Json:
        return self.seal(item.value, address) if item.secret else {"value": item.value}
