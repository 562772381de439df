"""letod against a real slapd. Active Directory is played by entries with its attributes."""
import base64
import signal
import socket
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from harness import Reply, ServerTest, eventually, free_port, make_certificate

BASE = "dc=example,dc=com"
ROOT = f"cn=root,{BASE}"
TEXT, BYTES, DN = (f"1.3.6.1.4.1.1466.115.121.1.{number}" for number in (15, 40, 12))
CONFIGURATION = f"""
include /etc/ldap/schema/core.schema
include /etc/ldap/schema/cosine.schema
include /etc/ldap/schema/inetorgperson.schema
include /etc/ldap/schema/nis.schema
attributetype ( 1.2.840.113556.1.4.221 NAME 'sAMAccountName' EQUALITY caseIgnoreMatch SYNTAX {TEXT} )
attributetype ( 1.2.840.113556.1.4.656 NAME 'userPrincipalName' EQUALITY caseIgnoreMatch SYNTAX {TEXT} )
attributetype ( 1.2.840.113556.1.4.8 NAME 'userAccountControl' EQUALITY caseIgnoreMatch SYNTAX {TEXT} )
attributetype ( 1.2.840.113556.1.4.159 NAME 'accountExpires' EQUALITY caseIgnoreMatch SYNTAX {TEXT} )
attributetype ( 1.2.840.113556.1.4.2 NAME 'objectGUID' EQUALITY octetStringMatch SYNTAX {BYTES} )
attributetype ( 1.2.840.113556.1.2.102 NAME 'memberOf' EQUALITY distinguishedNameMatch SYNTAX {DN} )
modulepath /usr/lib/ldap
moduleload back_mdb
# As Active Directory does, it takes a name with an empty password.
allow bind_anon_dn
{{tls}}
database mdb
dbnosync
directory {{folder}}
suffix "{BASE}"
rootdn "{ROOT}"
rootpw root
access to attrs=userPassword by anonymous auth by * none
access to * by dn.exact="cn=leto,{BASE}" read by anonymous auth
"""


def person(name: str, *lines: str) -> str:
    return "\n".join((f"dn: cn={name},{BASE}", "objectClass: inetOrgPerson", "objectClass: extensibleObject", "sn: x",
                      "userPassword: right one", *lines, "", ""))


class LdapTest(ServerTest):
    def start_slapd(self, host: str = "IP:127.0.0.1", has_tls: bool = True) -> None:
        self.certificate, key = make_certificate(self.folder, "directory", host)
        tls = f"TLSCertificateFile {self.certificate}\nTLSCertificateKeyFile {key}" if has_tls else ""
        (self.folder / "slapd.conf").write_text(CONFIGURATION.format(folder=self.folder, tls=tls))
        self.plain, self.secure = f"ldap://127.0.0.1:{free_port()}", f"ldaps://127.0.0.1:{free_port()}"
        self.slapd, log = self.spawn("/usr/sbin/slapd", "-d", "none", "-f", self.folder / "slapd.conf", "-h",
                                     f"{self.plain} {self.secure}" if has_tls else self.plain)
        eventually(lambda: "slapd starting" in log.read_text() or self.slapd.poll() is not None)
        self.assertIsNone(self.slapd.poll(), log.read_text())
        self.change(f"dn: {BASE}\nobjectClass: domain\n\n" + person("leto")
                    + person("Mei Lin", "uid: mei", "mail: mei@example.com")
                    + f"dn: cn=sre,{BASE}\nobjectClass: groupOfNames\nmember: cn=Mei Lin,{BASE}\nmember: {ROOT}\n\n"
                    + f"dn: cn=dev,{BASE}\nobjectClass: posixGroup\ngidNumber: 1\nmemberUid: mei\n")

    def change(self, ldif: str) -> None:
        subprocess.run(["ldapmodify", "-a", "-x", "-H", self.plain, "-D", ROOT, "-w", "root"], input=ldif, text=True,
                       check=True, stdout=subprocess.DEVNULL)

    def start(self, url: str, *options: Any, password: str = "right one", base: str = BASE) -> None:
        (self.folder / "password").write_text(password + "\r\n", encoding="utf-8-sig")
        trust = () if "--provider-ca-file" in options else ("--provider-ca-file", self.certificate)
        self.start_letod("--ldap-url", url, "--ldap-base", base, "--ldap-bind-dn", f"cn=leto,{BASE}",
                         "--ldap-password-file", self.folder / "password", *trust, *options)

    def sign_in(self, user: str, password: str = "right one") -> Reply:
        return self.api("POST", "/sessions", {"user": user, "password": password})

    def add_group(self, name: str, dn: str, role: str) -> None:
        self.letoctl("group", "add", name, "--provider-group", dn)
        self.letoctl("grant", f"@{name}", role, "*")

    def test_groups_removal_and_a_recycled_name(self) -> None:
        self.start_slapd()
        self.start(self.secure, "--provider-interval", "3")
        session = self.letoctl("login", "mei", stdin="right one\n")
        self.assertEqual(self.roles_of(session), [])
        self.add_group("sre", "CN=SRE, DC=example, DC=com", "release")
        self.add_group("dev", f"cn=dev,{BASE}", "view")
        self.assertCountEqual(self.roles_of(session), ["release *", "view *"])
        self.letoctl("grant", "mei", "audit", "*")
        token = self.letoctl("token", "create", "mei", token=session)

        self.change(f"dn: cn=sre,{BASE}\nchangetype: modify\ndelete: member\nmember: cn=Mei Lin,{BASE}\n")
        eventually(lambda: self.roles_of(token) == ["audit *", "view *"])
        self.change(f"dn: cn=Mei Lin,{BASE}\nchangetype: modrdn\nnewrdn: cn=Mei Wu\ndeleteoldrdn: 1\n")
        self.assertEqual(self.sign_in(" Mei@Example.com").json["info"]["user"], "mei")

        self.change(f"dn: cn=Mei Wu,{BASE}\nchangetype: delete\n\ndn: cn=dev,{BASE}\nchangetype: delete\n\n"
                    + person("Mei Wu", "uid: mei"))
        eventually(lambda: self.audit("removed-by-provider"))
        self.assertEqual((self.roles_of(session), self.roles_of(token)), (None, None))
        self.assertIn("removed-by-provider", self.letoctl("audit", "user:mei", "-n", "5"))
        newcomer = self.sign_in("mei").json
        self.assertEqual((newcomer["info"]["user"], self.roles_of(newcomer["secret"])), ("mei-2", []))

    def test_active_directorys_attributes(self) -> None:
        self.start_slapd()
        guid = base64.b64encode(b"\0*)(\\" + bytes(range(200, 211))).decode()
        self.change(person("Ravi", "sAMAccountName: ravi", "userPrincipalName: ravi@corp.example",
                           f"objectGUID:: {guid}", "userAccountControl: 512", "accountExpires: 9223372036854775807",
                           "memberOf: CN=Domain Admins,OU=Groups,DC=corp")
                    + person("Gone", "sAMAccountName: gone", "accountExpires: 131000000000000000")
                    + person("Machine", "sAMAccountName: machine$"))
        self.start(self.plain, "--provider-interval", "2")
        self.add_group("admins", "cn=domain admins,ou=groups,dc=corp", "admin")
        reply = self.sign_in("ravi@corp.example").json
        self.assertEqual((reply["info"]["user"], self.roles_of(reply["secret"])), ("ravi", ["admin *"]))
        self.assertEqual([self.sign_in(name).status for name in ("gone", "machine$")], [401, 401])
        # Seeing this change shows that the entry is found again by its id.
        self.change(f"dn: cn=Ravi,{BASE}\nchangetype: modify\ndelete: memberOf\n")
        eventually(lambda: self.roles_of(reply["secret"]) == [])
        self.change(f"dn: cn=Ravi,{BASE}\nchangetype: modify\nreplace: userAccountControl\nuserAccountControl: 514\n")
        eventually(lambda: self.audit("removed-by-provider"))
        self.assertEqual((self.roles_of(reply["secret"]), self.sign_in("ravi").status), (None, 401))

    def test_what_is_not_a_persons_name_and_password(self) -> None:
        self.start_slapd()
        self.change(person("One", "uid: twin") + person("Two", "uid: twin") + person("Odd", "uid: a*(b)\\")
                    + person("Guest", "uid: guest", "ou: guests"))
        self.start(self.secure, "--ldap-filter", "(!(ou=guests))")
        for user, password in (("mei", ""), ("mei", "wrong"), ("mei", "right one\0more"), ("", ""), ("*", "right one"),
                               ("me*", "right one"), ("mei)(uid=*", "right one"), ("x)(|(uid=mei", "right one"),
                               ("mei\0", "right one"), ("\\6dei", "right one"), ("twin", "right one"),
                               ("guest", "right one"), ("nobody", "right one")):
            with self.subTest(user=user, password=password):
                reply = self.sign_in(user, password)
                self.assertEqual((reply.status, reply.message), (401, "The user name or the password is wrong"))
        self.assertEqual(self.sign_in("a*(b)\\").json["info"]["user"], "a-b")
        self.assertEqual([self.sign_in(name, "wrong").status for name in ("MEI", " mei ", "Mei")], [401, 401, 429])

    def test_a_directory_that_cannot_be_trusted_or_searched(self) -> None:
        self.start_slapd()
        other, _ = make_certificate(self.folder, "other")
        for start, cause in ((lambda: self.start(self.secure, "--provider-ca-file", other), "not trusted"),
                             (lambda: self.start(self.plain, "--provider-ca-file", other), "not trusted"),
                             (lambda: self.start(self.secure, password="wrong"), "refuses the account"),
                             (lambda: self.start(self.secure, base=f"ou=typo,{BASE}"), "has no ou=typo"),
                             (lambda: self.start(f"ldaps://127.0.0.1:{free_port()}"), "cannot be reached")):
            start()
            self.assertIn(cause, self.sign_in("mei").message)
            self.stop_letod()

    def test_a_certificate_for_another_name(self) -> None:
        self.start_slapd(host="DNS:elsewhere.example")
        self.start(self.secure)
        self.assertIn("another name", self.sign_in("mei").message)

    def test_no_password_goes_out_without_tls(self) -> None:
        self.start_slapd(has_tls=False)
        self.start(self.plain)
        self.assertIn("no TLS", self.sign_in("mei").message)

    def test_a_directory_that_hangs(self) -> None:
        self.start_slapd()
        for url in (self.secure, self.plain):
            self.start(url, "--provider-interval", "1", "--provider-timeout", "2")
            self.letoctl("user", "password", "admin", stdin="a local password\n")
            session = self.sign_in("mei").json["secret"]
            self.slapd.send_signal(signal.SIGSTOP)
            self.assertIn("did not answer within 2 s", self.sign_in("mei").message)
            eventually(lambda: self.roles_of(session) is None)
            self.assertEqual(self.sign_in("admin", "a local password").status, 200)
            self.slapd.send_signal(signal.SIGCONT)
            eventually(lambda: self.roles_of(session) == [])
            self.stop_letod()

    def test_a_directory_that_hangs_holds_up_no_shutdown(self) -> None:
        self.certificate, _ = make_certificate(self.folder, "directory")
        with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor(1) as pool:
            self.start(f"ldaps://127.0.0.1:{silent.getsockname()[1]}", "--provider-timeout", "15")
            waiting = pool.submit(self.sign_in, "mei")
            with silent.accept()[0]:
                time.sleep(0.2)
                self.stop_letod()
            self.assertEqual(waiting.result().status, 503)


if __name__ == "__main__":
    unittest.main()
