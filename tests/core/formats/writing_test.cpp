#include "core/formats/properties.h"
#include "tests/core/formats/samples.h"

#include <rapidcheck.h>

#include <QProcess>

using namespace leto;
using namespace leto::test;

class WritingTest : public QObject {
    Q_OBJECT

    static std::string written(Format format, const std::vector<Item> &items)
    {
        std::vector<ItemPtr> shared;
        std::ranges::transform(items, std::back_inserter(shared), makeItem);
        const auto text = writeItems(shared, format);
        return text ? *text : toUtf8(text.error().message);
    }

    static std::vector<ItemPtr> thatFit(std::vector<ItemPtr> items, Format format)
    {
        std::erase_if(items, [format](const ItemPtr &item) { return !writeItems({&item, 1}, format); });
        return items;
    }

private slots:
    void exportsImportBack_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"properties", "yaml", "json", "env", "shell", "csv", "tsv"})
            QTest::newRow(name) << name;
    }
    void exportsImportBack()
    {
        QFETCH(QString, name);
        const Format format = must(formatNamed(toUtf8(name)));
        QVERIFY(rc::check([format] {
            const std::vector<ItemPtr> items =
                thatFit(awkwardItems(format == Format::Env || format == Format::Shell), format);
            const Source source = must(readItems(must(writeItems(items, format)), format));
            RC_ASSERT(source.items.size() == items.size());
            for (std::size_t i = 0; i < items.size(); ++i) {
                const SourceItem &item = source.items[i];
                RC_ASSERT(item.key == items[i]->key);
                RC_ASSERT(item.value == items[i]->value.shown());
                RC_ASSERT(item.comment.value_or("") == (format == Format::Json ? "" : items[i]->comment));
                const bool hasTypes = format == Format::Csv || format == Format::Tsv;
                RC_ASSERT(item.type == (hasTypes ? std::optional(items[i]->type) : std::nullopt));
            }
        }));
    }

    void aKeyInBracketsIsNotTakenForASection()
    {
        for (const std::string key : {"[db]", "[my db]", "[\x18]", "[库]"})
            QCOMPARE(must(readItems(written(Format::Properties, {{key, ""}}), Format::Properties)).items.at(0).key,
                     key);
    }

    void aShellReadsTheSameValues()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        const QTemporaryDir folder;
        QVERIFY(rc::check([&] {
            const Format format = *rc::gen::element(Format::Env, Format::Shell);
            const std::vector<ItemPtr> all = awkwardItems(true);
            const std::vector<ItemPtr> items = thatFit(all, format);
            RC_ASSERT(format == Format::Env || items.size() == all.size());
            putFile(folder.filePath("values"), must(writeItems(items, format)));
            QString script = ". ./values";
            std::string expected;
            for (const ItemPtr &item : items) {
                script += "; printf '%s\\0' \"$" + toQString(item->key) + '"';
                expected += item->value.shown() + '\0';
            }
            QProcess shell;
            shell.setWorkingDirectory(folder.path());
            shell.start("sh", {"-euc", script});
            RC_ASSERT(shell.waitForFinished());
            RC_ASSERT(shell.readAllStandardOutput().toStdString() == expected);
        }));
    }

    void exportsReadWell()
    {
        const std::vector<Item> items{{"z", "D:\\new", "web\n\n port"}, {"on", "0042", "", ValueType::Number}};
        QCOMPARE(written(Format::Properties, items), "# web\n#\n#  port\nz=D:\\\\new\non=0042\n");
        QCOMPARE(written(Format::Yaml, items), "# web\n#\n#  port\nz: \"D:\\\\new\"\n\"on\": \"0042\"\n");
        QCOMPARE(written(Format::Json, items), "{\n  \"z\": \"D:\\\\new\",\n  \"on\": \"0042\"\n}\n");
        QCOMPARE(written(Format::Env, items), "# web\n#\n#  port\nz='D:\\new'\non=0042\n");
        QCOMPARE(written(Format::Csv, items),
                 "key,value,comment,type\nz,D:\\new,\"web\n\n port\",string\non,0042,,number\n");
        QCOMPARE(written(Format::Properties, {{"问候", "早安🙂\u00A0", "a\rb"}}),
                 "# a\\u000Db\n\\u95EE\\u5019=\\u65E9\\u5B89\\uD83D\\uDE42\\u00A0\n");
    }

    void formulasStayText()
    {
        QCOMPARE(written(Format::Csv, {{"@a", "=1+1", "x;=2"}, {"b", "-5", "'+x"}}),
                 "key,value,comment,type\n'@a,'=1+1,\"x;=2\",string\nb,-5,''+x,string\n");
    }

    void theLongestKeyFitsYaml()
    {
        const std::string key(1024, '"');
        QCOMPARE(shown(readItems(written(Format::Yaml, {{key, "v", "c"}}), Format::Yaml)), toQString(key + "=v #c"));
    }

    void whatAFormatCannotHoldIsNamed()
    {
        QVERIFY_HAS(toQString(written(Format::Env, {{"db.pool", "4"}})), "The key \"db.pool\" cannot");
        QVERIFY_HAS(toQString(written(Format::Shell, {{"a;b", "4"}})), "The key \"a;b\" cannot");
        QVERIFY_HAS(toQString(written(Format::Env, {{"A", "it's $5"}})), "The value of \"A\" cannot");
    }
};

LETO_TEST(WritingTest)
#include "writing_test.moc"
