#include "app/desktop/look/language.h"
#include "tests/support/testing.h"

#include <QDialogButtonBox>
#include <QDirIterator>
#include <QProcess>
#include <QPushButton>
#include <QRegularExpression>
#include <QXmlStreamReader>

using namespace leto;
using namespace leto::test;

namespace {

struct Message {
    QString context{};
    QString source{};
    QString translation{};
    /// "unfinished", "vanished" or "obsolete"; empty once it is translated.
    QString state{};

    QString name() const { return context + ": " + source; }
};

QString translationPath()
{
    return sourcePath("resources/translations/leto_zh_CN.ts");
}

std::vector<Message> readMessages(const QString &path)
{
    QXmlStreamReader xml(QByteArray::fromStdString(fileContents(path)));
    std::vector<Message> messages;
    Message message;
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        if (xml.name() == u"name") {
            message.context = xml.readElementText();
        } else if (xml.name() == u"source") {
            message.source = xml.readElementText();
        } else if (xml.name() == u"translation") {
            message.state = xml.attributes().value("type").toString();
            message.translation = xml.readElementText();
            messages.push_back(message);
        }
    }
    return messages;
}

QSet<QString> namesIn(const QString &path)
{
    QSet<QString> names;
    for (const Message &message : readMessages(path))
        names += message.name();
    return names;
}

QStringList sortedMatches(const QString &text, const QRegularExpression &pattern)
{
    QStringList found;
    for (const QRegularExpressionMatch &match : pattern.globalMatch(text))
        found += match.captured(match.lastCapturedIndex()).toUpper();
    found.sort();
    return found;
}

/// The contexts that tr() can use when the program runs.
QSet<QString> declaredContexts()
{
    const QRegularExpression declaration(R"(class (\w+)[^;{]*\{\s*Q_OBJECT|Q_DECLARE_TR_FUNCTIONS\(([\w:]+)\))");
    QSet<QString> contexts{"QObject", "QShortcut"};
    for (const char *folder : {"app/desktop", "core"}) {
        for (QDirIterator files(sourcePath(folder), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            for (const QRegularExpressionMatch &match : declaration.globalMatch(toQString(fileContents(files.next()))))
                contexts += match.hasCaptured(1) ? "leto::" + match.captured(1) : match.captured(2);
        }
    }
    return contexts;
}

} // namespace

class TranslationTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { applyLanguage(Language::English); }

    void hasExactlyTheStringsOfTheCode()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        const QTemporaryDir folder;
        const QString fresh = folder.filePath("fresh.ts");
        QProcess script;
        script.start(sourcePath("scripts/translate"), {fresh});
        QVERIFY(script.waitForFinished(120'000));
        QVERIFY2(script.exitCode() == 0, script.readAllStandardError());
        const QSet<QString> wanted = namesIn(fresh);
        const QSet<QString> present = namesIn(translationPath());
        QVERIFY(!wanted.isEmpty());
        QVERIFY2(wanted == present,
                 qUtf8Printable("Run scripts/translate.\nMissing:\n" + (wanted - present).values().join('\n')
                                + "\nObsolete:\n" + (present - wanted).values().join('\n')));
    }

    void translatesEachWithItsPlaceholdersAndMnemonic()
    {
        const QRegularExpression placeholder(R"(%\d+)");
        const QRegularExpression mnemonic(R"(&(\w))");
        applyLanguage(Language::Chinese);
        for (const Message &message : readMessages(translationPath())) {
            const QByteArray name = message.name().toUtf8();
            QVERIFY2(message.state.isEmpty() && !message.translation.isEmpty(), name);
            for (const QRegularExpression &pattern : {placeholder, mnemonic})
                QVERIFY2(sortedMatches(message.translation, pattern) == sortedMatches(message.source, pattern), name);
            QCOMPARE(QCoreApplication::translate(message.context.toUtf8(), message.source.toUtf8()),
                     message.translation);
        }
    }

    /// lupdate guesses a string's class from the text around it. Where it is wrong, the string stays English.
    void filesEachUnderAContextThatExists()
    {
        const QSet<QString> contexts = declaredContexts();
        for (const Message &message : readMessages(translationPath()))
            QVERIFY2(contexts.contains(message.context), qUtf8Printable(message.name()));
    }

    void translatesQtToo()
    {
        const auto cancelText = [] {
            return QDialogButtonBox(QDialogButtonBox::Cancel).button(QDialogButtonBox::Cancel)->text();
        };
        applyLanguage(Language::Chinese);
        QVERIFY(cancelText().contains("取消"));
        applyLanguage(Language::English);
        QVERIFY(cancelText().contains("Cancel"));
    }

    void takesTheFirstLanguageThatItSpeaks()
    {
        QCOMPARE(preferredLanguage({"zh-CN", "en"}), Language::Chinese);
        QCOMPARE(preferredLanguage({"de-DE", "zh-Hans-SG"}), Language::Chinese);
        QCOMPARE(preferredLanguage({"en-GB", "zh-CN"}), Language::English);
        QCOMPARE(preferredLanguage({"zh-TW"}), Language::English);
        QCOMPARE(preferredLanguage({"C"}), Language::English);
    }
};

LETO_TEST(TranslationTest)
#include "translation_test.moc"
