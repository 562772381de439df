#include "core/model/change/merge.h"
#include "tests/core/document/changes/documents.h"

#include <QRandomGenerator>

using namespace leto;
using namespace leto::test;

namespace {

/// Random texts that differ from each other by a few edits of keys, lists and layout.
class RandomText {
public:
    explicit RandomText(quint32 seed) : m_random(seed) {}

    std::vector<std::string> edited(std::vector<std::string> blocks, int edits)
    {
        for (; edits > 0; --edits) {
            const auto at = blocks.begin() + m_random.bounded(static_cast<int>(blocks.size()) + 1);
            const int what = at == blocks.end() ? 0 : m_random.bounded(4);
            if (what == 0)
                blocks.insert(at, block("k" + std::to_string(++m_keys)));
            else if (what == 1)
                blocks.erase(at);
            else if (what == 2 && at->starts_with('k'))
                *at = block(at->substr(0, at->find(':')));
            else
                std::rotate(blocks.begin(), at, at + 1);
        }
        return blocks;
    }

private:
    std::string value()
    {
        return std::array{"1", "two", "'3'", "no", "~", "[]", "{}", "x # why"}.at(m_random.bounded(8));
    }

    std::string block(const std::string &key)
    {
        std::string text = key + ":\n";
        const int shape = m_random.bounded(7);
        if (shape < 2)
            return shape == 0 ? "# about " + key + "\n\n" : key + ": " + value() + '\n';
        for (int i = m_random.bounded(4); i >= 0; --i) {
            const std::string name = "n" + std::to_string(i);
            const std::array lines{
                "  " + name + ": " + value(), "  - " + value(), "  - name: " + name + "\n    v: " + value(),
                "  - a: " + value() + "\n    l:\n      - " + value(), "  " + name + ":\n    - " + value()};
            text += lines.at(shape - 2) + '\n';
        }
        return text;
    }

    QRandomGenerator m_random;
    int m_keys = 0;
};

Document yamlOf(const std::vector<std::string> &blocks)
{
    return yaml(std::accumulate(blocks.begin(), blocks.end(), std::string("top: 1\n")));
}

} // namespace

class DocumentMergeTest : public QObject {
    Q_OBJECT

private slots:
    void diffsListsAsSequences()
    {
        const Document list = yaml("l: [a, b, c]\n");
        QCOMPARE(describe(between(list, yaml("l: [x, a, b, c]\n"))), "+l[+0]=x>");
        QCOMPARE(describe(between(list, yaml("l: [a, c]\n"))), "-l[1]");
        QCOMPARE(describe(between(list, yaml("l: []\n"))), "-l[0] -l[1] -l[2]");
        QCOMPARE(describe(between(yaml("k: 1\nl: [a]\n"), yaml("k: 1\n"))), "-l[0]");
        const Document routes = yaml("r:\n- id: a\n  t: 1\n- id: b\n  t: 1\n");
        QCOMPARE(describe(between(routes, yaml("r:\n- id: b\n  t: 2\n"))), "~r[1].t=2 -r[0].id -r[0].t");
        QCOMPARE(describe(alignedKeys(routes, yaml("r:\n- id: b\n  t: 2\n"))), "r[1].id=b r[1].t=2");
    }

    void followsElementsThatHaveShifted()
    {
        const Document base = yaml("l: [a, b]\n");
        QCOMPARE(merged(base, yaml("l: [x, a, b]\n"), yaml("l: [a, B]\n")), "l: [x, a, B]\n");
        QCOMPARE(merged(base, yaml("l: [a, b, c]\n"), yaml("l: [a, b, d]\n")), "l: [a, b, c, d]\n");
        QCOMPARE(merged(base, yaml("l: [a, b, c]\n"), yaml("l: [a, b, c]\n")), "l: [a, b, c]\n");
        QCOMPARE(merged(base, yaml("l: [b]\n"), yaml("l: [b]\n")), "l: [b]\n");
        QCOMPARE(merged(base, yaml("l: [b]\n"), yaml("l: [A, b]\n")), "conflict: l[0]");
        QCOMPARE(merged(base, yaml("l: [X, b]\n"), yaml("l: [b]\n")), "conflict: l[0]");
        // The value that my edit expects is at its index still, but in another element.
        const Document routes = yaml("- id: a\n  t: 1\n- id: b\n  t: 1\n");
        QCOMPARE(merged(routes, yaml("- id: n\n  t: 1\n- id: a\n  t: 1\n- id: b\n  t: 1\n"),
                        yaml("- id: a\n  t: 1\n- id: b\n  t: 2\n")),
                 "- id: n\n  t: 1\n- id: a\n  t: 1\n- id: b\n  t: 2\n");
        QCOMPARE(merged(routes, yaml("- id: b\n  t: 1\n"), yaml("- id: a\n  t: 2\n- id: b\n  t: 1\n")),
                 "conflict: [0].t");
    }

    void keepsLayoutApartFromValues()
    {
        const Document base = yaml("# one\n\npassword: hunter2\nn: 1\n");
        const std::vector<Entry> entries = between(base, yaml("# two\n\npassword: hunter2\nn: 2\n"));
        QCOMPARE(entries.size(), 2U);
        QCOMPARE(must(edit(base, std::span(entries).first(1))).text(), "# one\n\npassword: hunter2\nn: 2\n");
        QCOMPARE(must(edit(base, std::span(entries).last(1))).text(), "# two\n\npassword: hunter2\nn: 1\n");
        QVERIFY(!describe(entries).contains("hunter2"));
    }

    void movesLinesThatSomeoneElseHasEdited()
    {
        QCOMPARE(merged(yaml("a: 1\nb: 1\nc: 1\nd: 1\n"), yaml("a: 5\nb: 1\nc: 1\nd: 6\n"),
                        yaml("b: 1\nc: 1\nd: 1\na: 1\n")),
                 "b: 1\nc: 1\nd: 6\na: 5\n");
    }

    void addsASection()
    {
        const Document base = yaml("a: 1\n");
        const Document wanted = yaml("a: 1\n---\nspring.profiles: prod\na: 2\n");
        const std::vector<Entry> entries = between(base, wanted);
        QCOMPARE(entries.front().key(), "[prod] spring.profiles");
        QCOMPARE(must(edit(base, entries)).text(), wanted.text());
    }

    void mergesHunksOfATextWithoutKeys()
    {
        const auto lines = [](std::string_view letters) {
            std::string text;
            for (const char letter : letters)
                text += {letter, '\n'};
            return Document::ofText(DocumentKind::Text, text);
        };
        QCOMPARE(merged(lines("abcdefgh"), lines("xxabCdefgh"), lines("abcDefg")), lines("xxabCDefg").text());
        QCOMPARE(merged(lines("abcd"), lines("abXcd"), lines("abYcd")), "conflict: content@3");
        QCOMPARE(merged(lines("abcd"), lines("abXcd"), lines("abXcd")), lines("abXcd").text());
        // The same lines stand elsewhere too, and must not be taken for the ones that I edited.
        QCOMPARE(merged(lines("Aooooxoooo-Booooxoooo"), lines("AooooToooo-Booooxoooo"), lines("AooooMoooo-Booooxoooo")),
                 "conflict: content@6");

        const Document theirs = lines("aTcdefgH");
        const std::vector<Entry> mine = between(lines("abcdefgh"), lines("aMcdefgh"));
        const DocumentMerge merge = must(mergeDocument({}, theirs, mine));
        QCOMPARE(merge.conflicts.size(), 1U);
        QCOMPARE(must(edit(theirs, std::array{*overrule(mine.front(), merge.conflicts.front().theirs)})).text(),
                 lines("aMcdefgH").text());
    }

    void splitsAWholeText()
    {
        const auto whole = [](const Document &before, const Document &after) {
            return std::array{Entry{before.stored().find(DocumentKey), after.stored().find(DocumentKey)}};
        };
        const Document base = yaml("a: 1\nb: 1\n");
        const DocumentMerge merge = must(mergeDocument({}, yaml("a: 1\nb: 3\n"), whole(base, yaml("a:   2\nb: 1\n"))));
        QCOMPARE(merge.merged.text(), "a:   2\nb: 3\n");
        QCOMPARE(merge.entries.front().key(), "a");
        QVERIFY(must(mergeDocument({}, base, whole(base, yaml("a: [\n")))).merged.fault());

        const Document none(DocumentKind::Yaml, {});
        const DocumentMerge first = must(mergeDocument({}, none, whole(none, base)));
        QCOMPARE(first.entries.size(), 3U);
        QCOMPARE(must(edit(none, first.entries)).text(), base.text());
    }

    void anyTextIsReachedExactly()
    {
        int wholeTexts = 0;
        constexpr int Seeds = 400;
        for (int seed = 0; seed < Seeds; ++seed) {
            RandomText random(seed);
            const std::vector<std::string> blocks = random.edited({}, 10);
            const Document before = yamlOf(blocks);
            const Document after = yamlOf(random.edited(blocks, 3));
            const std::vector<Entry> entries = between(before, after);
            wholeTexts += static_cast<int>(std::ranges::count(entries, DocumentKey, &Entry::key));
            const DocumentMerge merge = must(mergeDocument({}, before, entries));
            QCOMPARE(merge.merged.text(), after.text());
            QCOMPARE(must(edit(before, merge.entries)).text(), after.text());
            const auto theirs = [](const Document &document) { return yaml("top: 2" + document.text().substr(6)); };
            QCOMPARE(merged(before, theirs(before), after), theirs(after).text());
        }
        QCOMPARE(wholeTexts, 0);
    }
};

LETO_TEST(DocumentMergeTest)
#include "merge_test.moc"
