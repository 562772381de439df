#include "core/formats/namespace_file.h"
#include "core/formats/nested.h"
#include "core/formats/properties.h"
#include "core/model/change/diff.h"
#include "core/model/limits.h"
#include "tests/core/formats/samples.h"

using namespace leto;
using namespace leto::test;

class ReadingTest : public QObject {
    Q_OBJECT

    static void addColumns()
    {
        QTest::addColumn<QString>("format");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("expected");
    }

    static void add(const char *format, const char *name, const QByteArray &bytes, const QString &expected)
    {
        QTest::addRow("%s: %s", format, name) << QString(format) << bytes << expected;
    }

    static Result<Source> readRow()
    {
        QFETCH(QString, format);
        QFETCH(QByteArray, bytes);
        return readItems(bytes.toStdString(), must(formatNamed(toUtf8(format))));
    }

private slots:
    void items_data()
    {
        addColumns();
        add("properties", "comments", "# licence\n\n# web\n!port\nport=81\npool 4\n", "port=81 #web\nport|pool=4");
        add("properties", "repeat", "a=1\nb=2\na=3\n", "a=3|b=2");
        add("properties", "case", "mode=a\nMode=b\n", "mode=a|Mode=b");
        add("properties", "Unicode", "问候=早安🙂\nb=\\uD83D\\uDE42", "问候=早安🙂|b=🙂");
        add("properties", "continued", "a=1\\\r\n  #2\\\r\rb=\\", "a=1#2|b=");
        add("properties", "mark", "\xEF\xBB\xBFk=1\r\n", "k=1");
        add("properties", "UTF-16", QByteArray("\xFF\xFEk\0=\0\xE9\0", 8), "k=é");
        add("env", "lines", "MOTD=\"one\ntwo=2 #x\nthree\"\nPORT=81\n", "MOTD=one\ntwo=2 #x\nthree|PORT=81");
        add("env", "CRLF", "# web\r\nexport A='x\r\ny'\r\nexport=2\r\n", "A=x\ny #web|export=2");
        add("json", "numbers", R"({"id":9223372036854775809,"rate":1.10,"z":-0,"e":1E+400})",
            "id=9223372036854775809|rate=1.10|z=-0|e=1E+400");
        add("json", "nested", R"({"z":{"b":[true,{"c":null}],"d":{},"e":[],},"a":"\ufeffx"} // end)",
            "z.b[0]=true|z.b[1].c=|z.d=|z.e=|a=\uFEFFx");
        add("json", "empty", " \n", "");
        add("json", "one name in two objects", R"({"a":{"x":1,"xx":2},"b":{"x":3}})", "a.x=1|a.xx=2|b.x=3");
        add("ini", "a section twice", "top=0\n[a]\nx=1\n[b]\nx=2\n[a]\nx=3\ny=4", "top=0|a.x=3|b.x=2|a.y=4");
        add("yaml", "nothing to merge", "a:\n  <<: {}\nb: 1\n", "a=|b=1");
        add("yaml", "as written", "zip: 01234\non: no\nq: \"007\"\nn: ~\ns: 'null'\n",
            "zip=01234|on=no|q=007|n=|s=null");
        add("yaml", "folded", "a: >\n  x\n  y\n", "a=x y\n");
        add("yaml", "brackets", "map:\n  \"[a.b]\": 1\n", "map[a.b]=1");
        add("yaml", "comments", "a: |\n  # text\n# one\nb:\n  # two\n  c: 1 # beside\n  d:\n  # three\n  e: 2\n",
            "a=# text\n|b.c=1 #two\nbeside|b.d=|b.e=2 #three");
        add("yaml", "merge", "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}\n",
            "a.x=1|a.y=1|b.y=2|b.z=2|c.x=3|c.y=1|c.z=2");
        add("yaml", "empty documents", "---\n# nothing\n---\na: 1\n---\n", "a=1");
        add("yaml", "sections", "a: 1\nl: [x, y]\nb: 1\n---\na: 2\nl: [z]\n", "b=1|a=2|l[0]=z");
        add("yaml", "two spellings", "web.port: 81\nweb:\n  port: 81\n", "web.port=81");
        add("yaml", "Maven", "name: @project.name@\n", "name=@project.name@");
        add("ini", "sections", "[db]\r\n; why\r\nport=1\r\n[none]\r\n[cache]\r\nport = 2",
            "db.port=1 #why|cache.port=2");
        add("toml", "tables", "[db]\nport=1\n[[h]]\nname='a'\n", "db.port=1|h[0].name=a");
        add("csv", "no header", "pin,0042\n", "pin=0042");
        add("csv", "all columns", "key,value,comment,type\na,1,x,Number\nb,2,,\n", "a=1 #x :number|b=2 #");
        add("csv", "from Excel", "\xEF\xBB\xBFSettings, 2027;\r\n;\r\nValue;KEY\r\n1,5;a\r\n;\r\n\"x;y\";b\r\n",
            "a=1,5|b=x;y");
        add("csv", "semicolons, no header", "a;1,5\nb;x,y,z\n", "a=1,5|b=x,y,z");
        add("csv", "semicolons in values", "a,x;y\nb,p;q\n", "a=x;y|b=p;q");
        add("csv", "declared", "sep=|\na,b|1\n", "a,b=1");
        add("csv", "typed by hand", "Key, Value\na, 1\nb, \" x, y\"\n", "a=1|b= x, y");
        add("csv", "row numbers", ",key,value\n0,a,1\n", "a=1");
        add("csv", "inner quote", "size,5\" disk\n", "size=5\" disk");
        add("tsv", "commas", "a,b\t1,2\n", "a,b=1,2");
        add("tsv", "Chinese header", "键\t值\t备注\na\t1\t池\n", "a=1 #池");
    }
    void items()
    {
        QFETCH(QString, expected);
        QCOMPARE(shown(readRow()), expected);
    }

    void notices_data()
    {
        addColumns();
        add("properties", "repeat", "a=1\nb=2\na=3\n", "\"a\" is on lines 1 and 3");
        add("properties", "many", QByteArray("a=1\n").repeated(151), "and 50 more");
        add("properties", "quotes", "a=\"4\"\n", "around the value of \"a\" are part of it");
        add("yaml", "from a web page", "a:\n\u00A0\u00A0b: 1\n", "Line 2: The key");
        add("yaml", "sections", "a: 1\n---\nb: 2\n", "2 sections were merged");
        add("ini", "quotes", "[s]\na = \"4\"\n", "Line 2: The quotation marks around the value of \"s.a\" were kept");
        add("ini", "comment", "[s]\na = 4 ; why\n", "Line 2: The value of \"s.a\" keeps what follows");
        add("env", "open quote", "A=\"x\nB=2\n", "Line 1: The quotation mark");
        add("yaml", "tag", "a: 1\nb: !Ref x\n", "Line 2: Tags such as \"!Ref\"");
        add("csv", "title", "Settings\nkey,value\n", "Line 1: \"Settings\" was taken as a heading");
        add("csv", "column", "key,value,owner\na,1,mei\n", "\"owner\" was left out");
        add("csv", "spaces", "key,value\na ,1\n", "Line 2: The spaces around \"a \"");
        add("csv", "ragged", "a,1\nb,x,y\n", "Line 2: This row has more cells");
    }
    void notices()
    {
        QFETCH(QString, expected);
        QVERIFY_HAS(noticesOf(readRow()), expected);
    }

    void refusals_data()
    {
        addColumns();
        add("properties", "escape", "a=1\npath=C:\\users\n", "Line 2: Key \"path\" has a malformed escape");
        add("properties", "not UTF-8", "a=1\r\nb=caf\xE9\r\n", "Line 2: The text is not valid UTF-8");
        add("properties", "NUL", QByteArray("a\0=\0", 4), "Line 1: There is a NUL");
        add("properties", "escaped NUL", "\na=\\u0000", "Line 2: Key \"a\"");
        add("properties", "half a pair", "a=\\uD83D", "not valid UTF-8");
        add("properties", "no key", "=1", "The key is empty");
        add("properties", "long key", QByteArray(1025, 'k'), "1024 characters");
        add("properties", "long value", "a=" + QByteArray(limits::ValueBytes + 1, 'v'), "1 MiB");
        add("properties", "JSON", "{\n\"a\": 1\n}", "is JSON");
        add("properties", "XML", "<?xml version=\"1.0\"?>\n<properties/>", "is XML");
        add("properties", "Apollo", R"([{"key":"a","value":"1","lineNum":1}])", "Apollo");
        add("env", "no value", "A=1\nB\n", "Line 2: \"B\" is not KEY=value");
        add("env", "hash", "\nPASS=abc#123\n",
            "Line 2: A shell reads \"PASS\" as \"abc#123\", and Node's dotenv as \"abc\"");
        add("env", "no-break spaces", "A=\u00A0'x'\n", "--dialect");
        add("properties", "INI", "[db]\nport=1\n", "Line 1: \"[db]\" is a section of INI");
        add("properties", "INI with spaces", "a=1\r\n\r\n [my db] \r\nport=1",
            "Line 3: \"[my db]\" is a section of INI");
        add("properties", "profiles", "url=dev\n#---\nspring.config.activate.on-profile=prod\nurl=prod\n",
            "2 sections: 1 from line 1, 2 from line 3, for \"prod\"");
        add("json", "two paths", "{\"a.b\":1,\n\"a\":{\"b\":2}}", "Line 2: Two paths flatten to the key \"a.b\"");
        add("json", "repeat", R"({"a":{"x":1},"a":{"y":2}})", "\"a\" a second time");
        add("json", "repeat of a value", R"({"o":{"a":1,"b":2,"a":1}})", "\"a\" a second time");
        add("json", "repeat as a map", R"({"a":1,"\u0061":{"y":2}})", "\"a\" a second time");
        add("json", "list", "[1]", "holds a list");
        add("json", "truncated", "{\n\"a\": 1", "Line 2, column 7: The JSON ends too early");
        add("json", "two values", "{}\n{}", "Line 2, column 1");
        add("json", "deep", QByteArray("{\"a\":").repeated(100'000), "limit of 100");
        add("yaml", "two paths", "a[0]: 1\na: [2]\n", "Line 2: Two paths flatten to the key \"a[0]\"");
        add("yaml", "repeat", "a:\n  x: 1\n  x: 2\n", "Line 3, column 3: The key \"x\"");
        add("yaml", "properties", "a=1\nb=2\n", "single value");
        add("yaml", "template", "a: {{ b }}\n", "cannot be a key");
        add("yaml", "loop", "a: &a [*a]\n", "*a");
        add("yaml", "tab", "a:\n\tb: 1\n", "Line 2, column 1: YAML is indented with spaces");
        add("yaml", "deep", QByteArray(100'000, '['), "limit of 100");
        add("yaml", "directives", "%TAG ! " + QByteArray(5000, 'x') + "\n---\n", "tag directives");
        QByteArray bomb = "a0: &a0 [x]\n";
        QByteArray chain = bomb;
        for (int i = 1; i < 120; ++i) {
            bomb += QString("a%1: &a%1 [*a%2, *a%2, *a%2]\n").arg(i).arg(i - 1).toUtf8();
            chain += QString("a%1: &a%1 [*a%2]\n").arg(i).arg(i - 1).toUtf8();
        }
        add("yaml", "bomb", bomb, "expands to more values");
        add("yaml", "deep through aliases", chain, "limit of 100");
        add("yaml", "large through aliases",
            "a: &a " + QByteArray(100'000, 'x') + "\nb: [" + QByteArray("*a,").repeated(3000), "256 MiB");
        add("csv", "open quote", "key,value\na,\"x\ny\"\nb,\"z\n", "Line 4: A cell starts with a quotation mark");
        add("csv", "extra cell", "key,value\nhosts,a,b\n", "Line 2: The cell \"b\" is in no column");
        add("csv", "one cell", "key,value\na=1\n", "Line 2: The row \"a=1\" has no cell for a value");
        add("csv", "unknown header", "key,dev,prod\na,1,2\n", "Line 1: It is not clear");
        add("csv", "title, no header", "My settings,\na,1\n", "Line 1: It is not clear");
        add("csv", "item above header", "a,1\nkey,value\n", "above the header on line 2");
        add("csv", "two key columns", "key,name,value\n", "\"name\" means the same");
        add("csv", "type", "a,1,,int\n", "\"int\" is not a type");
        add("csv", "wrong type", "a,x,,number\n", "Line 1: Key \"a\": \"x\" is not a number");
        add("csv", "workbook", "PK\x03\x04", "workbook");
    }
    void refusals()
    {
        QFETCH(QString, expected);
        QVERIFY_FAILS(readRow(), ErrorKind::Invalid, expected);
    }

    void choicesOfReading()
    {
        const std::string sections = "u: a\n---\nspring.profiles: prod\nu: b\n---\nv: c\n";
        QCOMPARE(shown(readItems(sections, Format::Yaml, {.section = "prod"})), "spring.profiles=prod|u=b");
        QCOMPARE(shown(readItems(sections, Format::Yaml, {.section = "3"})), "v=c");
        QCOMPARE(shown(readItems(sections, Format::Yaml, {.section = "default"})), "u=a|v=c");
        QVERIFY_FAILS(readItems(sections, Format::Yaml, {.section = "test"}), ErrorKind::Invalid,
                      "no section \"test\"");
        QCOMPARE(shown(readItems("C=#f80\n", Format::Env, {.dialect = document::EnvDialect::Shell})), "C=#f80");
        QVERIFY_HAS(shown(readItems("C=a#b\n", Format::Env, {.dialect = document::EnvDialect::Node})), "C=a");
        const std::string settings = R"({"Logging":{"Level":"x"},"Hosts":["a"]})";
        QCOMPARE(shown(readNamespace({}, settings, "src/appsettings.Prod.json")), "Logging:Level=x|Hosts:0=a");
        QCOMPARE(shown(readNamespace({}, settings, "appsettings.json", {}, {.keyStyle = KeyStyle::Spring})),
                 "Logging.Level=x|Hosts[0]=a");
    }

    void aTreeKeepsTypesAndComments()
    {
        Snapshot table;
        const auto import = [&](std::string_view text) {
            table.apply(diffSource(table, must(readItems(text, Format::Yaml)).items, Prune::No));
        };
        import("db:\n  ttl: 30 # seconds\n  'on': false\n  zip: '7'\n  l: [a]\n");
        QCOMPARE(must(writeNested(table.items(), Format::Yaml)),
                 "db:\n  # seconds\n  ttl: 30\n  \"on\": false\n  zip: \"7\"\n  l:\n    - a\n");
        for (const Format format : {Format::Json, Format::Toml, Format::Ini})
            QVERIFY_HAS(shown(readItems(must(writeNested(table.items(), format)), format)),
                        "db.on=false|db.zip=7|db.l[0]=a");
        import("db: {ttl: 30s, zip: 7}");
        QCOMPARE(table.find("db.ttl")->type, ValueType::String);
        QCOMPARE(table.find("db.zip")->type, ValueType::String);
        QVERIFY_FAILS(writeNested(snapshotOf("a=1 a.b=2").items(), Format::Yaml), ErrorKind::Invalid, "\"a.b\"");
        QVERIFY_FAILS(writeNested(snapshotOf("l[2]=x").items(), Format::Yaml), ErrorKind::Invalid, "\"l[2]\"");
    }

    void namedEncodings()
    {
        const auto read = [](std::string_view bytes, const char *encoding) {
            return shown(readItems(bytes, Format::Env, {.encoding = encoding, .dialect = document::EnvDialect::Node}));
        };
        QCOMPARE(read("A=\xD4\xE7\xB0\xB2", "gbk"), "A=早安");
        QCOMPARE(read("A=\x95\x5C\x5C~", "Shift_JIS"), "A=表\\~");
        QCOMPARE(read("A=\x80", "windows-1252"), "A=€");
        QCOMPARE(read("\xEF\xBB\xBFK=é", "GBK"), "K=é");
        QVERIFY_HAS(read("A=1\nB=\xD4", "GBK"), "Line 2: The text is not valid GBK");
        QVERIFY_HAS(read("A=1", "klingon"), "\"klingon\" is unknown");
    }

    void theTextViewLearnsTheLineAndKeepsInvalidItems()
    {
        QCOMPARE(readProperties("a=1\\\n2\nb=\\u12").error().line, 3);
        QCOMPARE(shown(readProperties("=x\n")->items), "=x");
    }

    void formatsByName()
    {
        QCOMPARE(must(formatNamed("YML")), Format::Yaml);
        QVERIFY_FAILS(formatNamed("hcl"), ErrorKind::Invalid, "properties, yaml");
        for (const char *name : {".env", "a/.env.local", ".ENV.test.local", "prod.env", "prod.env.example"})
            QCOMPARE(formatOfFile(name), Format::Env);
        QCOMPARE(formatOfFile("a.json/App.PROPERTIES"), Format::Properties);
        QCOMPARE(formatOfFile(".env.json"), Format::Json);
        QCOMPARE(formatOfFile("json"), std::nullopt);
        QCOMPARE(formatOfFile("notes.txt"), std::nullopt);
    }
};

LETO_TEST(ReadingTest)
#include "reading_test.moc"
