#include "core/formats/namespace_file.h"
#include "core/formats/table/row_reader.h"
#include "tests/core/formats/samples.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace leto;
using namespace leto::test;

class CorpusTest : public QObject {
    Q_OBJECT

    static QJsonDocument jsonAt(const QString &path)
    {
        return QJsonDocument::fromJson(QByteArray::fromStdString(fileContents(path)));
    }

private slots:
    void init() { LETO_REQUIRE_SHARED("corpus"); }

    void everyFileGivesItsExpectedItems()
    {
        int count = 0;
        for (QDirIterator files(sharedPath("corpus"), {"*.properties", "*.y*ml", "*.json", "*.env"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QFileInfo file = files.nextFileInfo();
            const QString expected = file.dir().filePath(file.completeBaseName() + ".expected.json");
            if (!QFile::exists(expected))
                continue;
            const Source source = must(loadNamespace(
                {}, file.filePath(), {}, {.dialect = document::EnvDialect::Node, .keyStyle = KeyStyle::Spring}));
            QJsonObject found;
            for (const SourceItem &item : source.items)
                found[toQString(item.key)] = toQString(item.value);
            QVERIFY2(found == jsonAt(expected).object(), qPrintable(file.fileName()));
            for (const Format format : {Format::Properties, Format::Yaml, Format::Csv, Format::Tsv}) {
                const Source again = must(readItems(must(writeItems(itemsOf(source), format)), format));
                QVERIFY2(std::ranges::equal(itemsOf(again), itemsOf(source), sameItem), qPrintable(file.fileName()));
            }
            ++count;
        }
        QVERIFY(count >= 56);
    }

    void csvFilesGiveTheirRows()
    {
        const QFileInfoList files = QDir(sharedPath("corpus/csv/csvs")).entryInfoList(QDir::Files);
        QVERIFY(files.size() >= 11);
        for (const QFileInfo &file : files) {
            const std::string text = fileContents(file.filePath());
            RowReader reader(text, {});
            TableRow header;
            QVERIFY_OK(reader.read(header));
            QJsonArray rows;
            for (TableRow row; !reader.atEnd();) {
                QVERIFY_OK(reader.read(row));
                QJsonObject object;
                for (std::size_t i = 0; i < row.cells.size(); ++i)
                    object[toQString(header.cells.at(i).text)] = toQString(row.cells[i].text);
                rows.append(object);
            }
            QCOMPARE(rows, jsonAt(sharedPath("corpus/csv/json/" + file.baseName() + ".json")).array());
        }
    }

    void ambiguousYamlIsRefused()
    {
        const QString several = sharedPath("corpus/yaml/jhipster-application-multidoc.yml");
        QVERIFY_FAILS(loadNamespace({}, several), ErrorKind::Invalid, "2 from line 27");
        QVERIFY_HAS(shown(loadNamespace({}, several, {}, {.section = "2"})), "spring.application.name=");
        QVERIFY_FAILS(loadNamespace({}, sharedPath("corpus/apollo/yaml-case2-duplicate-key.yaml")), ErrorKind::Invalid,
                      "twice");
    }

    void apolloExportsGoOnlyIntoTheirKindOfNamespace()
    {
        LETO_REQUIRE_SHARED("apollo/samples");
        const QString keys = sharedPath("apollo/samples/application.properties");
        const QString document = sharedPath("apollo/samples/db.yaml");
        QCOMPARE(must(loadNamespace({}, keys)).items.size(), 11U);
        QVERIFY(must(loadNamespace(DocumentKind::Yaml, document)).items.at(0).value.starts_with("# Primary"));
        QVERIFY_FAILS(loadNamespace({}, document), ErrorKind::Invalid, "Apollo");
        QVERIFY_FAILS(loadNamespace(DocumentKind::Yaml, keys), ErrorKind::Invalid, "Apollo");
    }
};

LETO_TEST(CorpusTest)
#include "corpus_test.moc"
