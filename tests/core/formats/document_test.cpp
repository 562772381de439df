#include "core/document/document.h"
#include "core/formats/namespace_file.h"
#include "tests/core/formats/samples.h"

using namespace leto;
using namespace leto::test;

class DocumentTest : public QObject {
    Q_OBJECT

    static QString faultOf(DocumentKind kind, const QByteArray &text)
    {
        const auto fault = Document::ofText(kind, text.toStdString()).fault();
        return fault ? fill("%1:%2 %3", fault->line, fault->column, fault->message) : "none";
    }

private slots:
    void soundDocumentsPass()
    {
        for (const DocumentKind kind : {DocumentKind::Yaml, DocumentKind::Json, DocumentKind::Xml, DocumentKind::Text})
            QCOMPARE(faultOf(kind, ""), "none");
        QCOMPARE(faultOf(DocumentKind::Yaml, "\uFEFFa: &x 1\n? [k]\n: *x\n---\n- 2\n"), "none");
        QCOMPARE(faultOf(DocumentKind::Json, "\uFEFF// top\n{\"n\": 1, /* again */ \"n\": 2} // end"), "none");
        QCOMPARE(faultOf(DocumentKind::Xml, "<?xml version=\"1.0\" encoding=\"GBK\"?>\n<a>早安</a>\n"), "none");
        QCOMPARE(faultOf(DocumentKind::Text, "{<"), "none");
    }

    void faultsHaveAPlace()
    {
        QVERIFY_HAS(faultOf(DocumentKind::Yaml, "a: 1\n问: b: c\n"), "2:5 The YAML is not valid");
        QVERIFY_HAS(faultOf(DocumentKind::Yaml, "a: 1\n---\nb: 1\nb: 2\n"), "4:1 The key \"b\"");
        QVERIFY_HAS(faultOf(DocumentKind::Yaml, "a: 1\nb: \x01\n"), "2:4 ");
        QVERIFY_HAS(faultOf(DocumentKind::Json, "{\n  \"问\": 1,\n  \"候\": x\n}"), "3:8 ");
        QVERIFY_HAS(faultOf(DocumentKind::Json, "// fine\n /x"), "2:2 ");
        QVERIFY_HAS(faultOf(DocumentKind::Json, "{\"a\": /* open"), "1:7 The JSON ends too early");
        QVERIFY_HAS(faultOf(DocumentKind::Json, "[1,,]"), "1:4 ");
        QVERIFY_HAS(faultOf(DocumentKind::Xml, "<a>\n<b></a>"), "2:6 The XML is not valid: mismatched tag");
        QVERIFY_HAS(faultOf(DocumentKind::Xml, "<a/>\n<b/>"), "2:");
    }

    void bombsAndNestingAreFaults()
    {
        QCOMPARE(faultOf(DocumentKind::Json, QByteArray(100, '[') + QByteArray(100, ']')), "none");
        QVERIFY_HAS(faultOf(DocumentKind::Json, QByteArray(101, '[')), "limit of 100");
        QVERIFY_HAS(faultOf(DocumentKind::Yaml, QByteArray("- ").repeated(101)), "limit of 100");
        QVERIFY_HAS(faultOf(DocumentKind::Xml, QByteArray("<a>").repeated(101)), "limit of 100");
        for (const char *innermost : {"ha", ""}) {
            QString bomb = fill("<!DOCTYPE a [<!ENTITY e0 \"%1\">", std::string_view(innermost));
            for (int i = 1; i <= 12; ++i)
                bomb += fill("<!ENTITY e%1 \"%2\">", i, fill("&e%1;", i - 1).repeated(10));
            QVERIFY_HAS(faultOf(DocumentKind::Xml, bomb.toUtf8() + "]><a>&e12;</a>"), "expand too far");
        }
    }

    void textMovesByteForByte()
    {
        const Address address{"a", "b", "c", "db.yaml"};
        const std::string text = "\uFEFF# top\r\npool: 010  ";
        for (const std::optional<Format> format : {std::optional<Format>(), std::optional(Format::Yaml)}) {
            const Source source = must(readNamespace(address.documentKind(), text, "-", format));
            QCOMPARE(shown(source.items), toQString("content=" + text));
            QCOMPARE(must(writeNamespace(address.documentKind(), itemsOf(source), format)), text);
        }
        QCOMPARE(shown(readNamespace(address.documentKind(), "a: \xE9", "x.yml", {}, {.encoding = "latin1"})),
                 "content=a: é");
        QVERIFY_FAILS(readNamespace(address.documentKind(), "\n\xE9", "x.yml"), ErrorKind::Invalid, "x.yml: Line 2");
    }

    void aDocumentInAFormatIsItsOneKey()
    {
        const Address address{"a", "b", "c", "db.json"};
        const std::vector items{makeItem({"content", "{\"a\": 1}"})};
        for (const Format format : {Format::Json, Format::Properties})
            QCOMPARE(shown(readNamespace(address.documentKind(),
                                         must(writeNamespace(address.documentKind(), items, format)), "-", format)),
                     "content={\"a\": 1}");
        QCOMPARE(shown(readNamespace(address.documentKind(), "[1]", "-", Format::Json)), "content=[1]");
        QCOMPARE(shown(readNamespace(address.documentKind(), "a=1", "x.properties")), "a=1");
        QVERIFY_FAILS(readNamespace(DocumentKind::Xml, "a=1", "x.properties"), ErrorKind::Invalid,
                      "only key is \"content\"");
    }

    void otherNamespacesGoByFormat()
    {
        const Address address{"a", "b"};
        QCOMPARE(shown(readNamespace(address.documentKind(), "a: {b: 1}", "x.yml")), "a.b=1");
        QCOMPARE(shown(readNamespace(address.documentKind(), "a: 1\nb=", "-")), "a=1|b=");
        for (const char *other : {"a: 1\nserver:\n  port: 81\n", "\nkey,value\n", "A=1\nexport B=2\n"})
            QVERIFY_FAILS(readNamespace(address.documentKind(), other, "-"), ErrorKind::Invalid,
                          "standard input: Line 2");
        QCOMPARE(shown(readNamespace(address.documentKind(), "a,1", "x.yml", Format::Csv)), "a=1");
        QVERIFY_HAS(noticesOf(readNamespace(address.documentKind(), "a=1\na=2", "x.env")), "x.env: The key");
        QVERIFY_FAILS(readNamespace(address.documentKind(), "a=1", "x.conf"), ErrorKind::Invalid, "Unknown file type");
    }
};

LETO_TEST(DocumentTest)
#include "document_test.moc"
