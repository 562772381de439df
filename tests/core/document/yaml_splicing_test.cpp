#include "tests/core/document/yaml_marks.h"
#include "tests/support/testing.h"

#include <random>

namespace leto::test {
namespace {

using document::Mark;
using document::Node;

void markAllNew(Node &node)
{
    node.mark = Mark::Inserted;
    node.place = 0;
    for (Node &child : node.children)
        markAllNew(child);
}

Node newYamlNode(const std::string &yaml)
{
    const std::string text = "v: " + yaml;
    Node node = document::parseYaml(text).value()->roots[0].children[0];
    markAllNew(node);
    node.name.clear();
    return node;
}

void replaceNode(Node &node, Node value)
{
    node.mark = Mark::Replaced;
    node.kind = value.kind;
    node.type = value.type;
    node.value = std::move(value.value);
    node.children = std::move(value.children);
}

/// Steps are parted by ";". A path is the children's positions: `01=VALUE` replaces, `01-` removes, `01+NAME VALUE`
/// inserts there, and `01#ABOVE|BESIDE` sets comments.
std::string editedYaml(const std::string &text, const QString &steps)
{
    const auto parsed = document::parseYaml(text);
    std::vector<Node> roots = parsed.value()->roots;
    for (const QString &each : steps.split(';')) {
        const std::string step = each.toStdString();
        const std::size_t sign = step.find_first_of("=-+#");
        const std::string rest = step.substr(sign + 1);
        Node *parent = roots.data();
        for (std::size_t i = 0; parent->mark = Mark::Entered, i + 1 < sign; ++i)
            parent = &parent->children.at(step[i] - '0');
        const auto node = parent->children.begin() + (step[sign - 1] - '0');
        if (step[sign] == '=') {
            replaceNode(*node, newYamlNode(rest));
        } else if (step[sign] == '-') {
            node->mark = Mark::Removed;
        } else if (step[sign] == '+') {
            parent->children.insert(node, newYamlNode(rest.substr(rest.find(' '))))->name =
                rest.substr(0, rest.find(' '));
        } else {
            node->hasNewComment = true;
            node->above = rest.substr(0, rest.find('|'));
            node->beside = rest.substr(rest.find('|') + 1);
        }
    }
    return spliced(text, **parsed, roots);
}

/// Marks many edits at once on a tree without aliases.
class RandomMarker {
public:
    RandomMarker(unsigned seed, bool writesComments) : m_random(seed), m_writesComments(writesComments) {}

    void mark(Node &parent)
    {
        std::vector<Node> children;
        const auto mayInsert = [&] {
            while (chance(12) || (children.empty() && parent.children.empty()))
                children.push_back(newNode(parent.kind, 0));
        };
        for (Node &child : parent.children) {
            mayInsert();
            if (chance(15)) {
                child.mark = Mark::Removed;
            } else if (!child.isLeaf() && chance(85)) {
                mark(child);
            } else if (chance(30)) {
                // A collection has no comments, and what a leaf had may pass to its first member.
                Node value = newNode(parent.kind, 0);
                if (child.isLeaf() ? value.isLeaf() || (child.above + child.beside).empty() : !value.isLeaf())
                    replaceNode(child, std::move(value));
            } else if (child.isLeaf() && chance(20)) {
                child.hasNewComment = true;
                addComments(child, 50);
            }
            children.push_back(std::move(child));
        }
        mayInsert();
        if (std::ranges::all_of(children, [](const Node &child) { return child.mark == Mark::Removed; }))
            children.push_back(newNode(parent.kind, 0));
        parent.children = std::move(children);
        parent.mark = Mark::Entered;
    }

private:
    bool chance(unsigned percent) { return m_random() % 100 < percent; }

    std::string word()
    {
        static const std::vector<std::string> words{
            "x",      "no",       "010",           "a: b",         "#x", "a #b",     " pad ", "",
            "l1\nl2", "l1\nl2\n", "l1\n\n l2\n\n", " a\nb\n",      "\n", "it's",     "\"q\"", "a,b",
            "[x]",    "- y",      "é😀",           "a\r\nb",       "\t", "a\u2028b", "@a@",   "---",
            "<<",     "a:",       "? q",           "http://h:1/?a"};
        return words[m_random() % words.size()];
    }

    void addComments(Node &node, unsigned percent)
    {
        if (!m_writesComments)
            return;
        node.above = chance(percent) ? (chance(50) ? "up" : "up\nmore") : "";
        node.beside = chance(percent) ? "side" : "";
    }

    Node newNode(Node::Kind parent, int depth)
    {
        Node node{.mark = Mark::Inserted};
        if (parent == Node::Kind::Map)
            node.name = word() + std::to_string(++m_names);
        if (depth < 3 && chance(25)) {
            node.kind = chance(50) ? Node::Kind::Map : Node::Kind::List;
            while (chance(65))
                node.children.push_back(newNode(node.kind, depth + 1));
        } else if (chance(20)) {
            node.type = chance(50) ? ValueType::Json : ValueType::Number;
            node.value = node.type == ValueType::Json ? "null" : "42";
        } else {
            node.value = word();
        }
        if (node.isLeaf())
            addComments(node, 15);
        return node;
    }

    std::mt19937 m_random;
    bool m_writesComments;
    int m_names = 0;
};

} // namespace

class YamlSplicingTest : public QObject {
    Q_OBJECT

private slots:
    void writesLikeTheAuthor_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const char *text, const char *steps, const char *expected) {
            QTest::newRow(name) << text << steps << expected;
        };
        row("quotes stay", "a:  'x'  # c\nb: \"y\"\nc: z\n", "0=it's;1=w;2='no'",
            "a:  'it''s'  # c\nb: \"w\"\nc: \"no\"\n");
        row("literal", "a: | # c\n    x\n\nb: 1\n", R"(0="p\n\nq")", "a: |- # c\n    p\n\n    q\n\nb: 1\n");
        row("folded", "a: >\n  x\n", R"(0="p\nq\n r\n")", "a: >\n  p\n\n  q\n   r\n");
        row("wrapping stays", "a: >\n  one two\n  three\nb: one\n  two\nc: 'one\n  two'\n",
            R"(0="one 2 three\n";1=one two more;2=two)", "a: >\n  one 2\n  three\nb: one\n  two more\nc: 'two'\n");
        row("alias as a key", "a: &x k\n*x : 1\n", "0=l", "a: &x l\nk : 1\n");
        row("lines", "a: x # c\nb: y\n  # d\n", R"(0="p\nq\n";1="p\nq")", "a: | # c\n  p\n  q\nb: \"p\\nq\"\n  # d\n");
        row("empty", "a:\nb: # c\nc: 1\n", "0=1;1=2;2=null", "a: 1\nb: 2 # c\nc:\n");
        row("properties", "a: &x !Ref p\nb: !!str 1\nc: !!str 1\n", "0=q;1='2';2=2",
            "a: &x !Ref q\nb: !!str 2\nc: 2\n");
        row("placeholder", "a: @a@\nb: @b@\n", "0='@c@';2+c '@d@'", "a: @c@\nb: @b@\nc: \"@d@\"\n");
        row("indents", "a:\r\n    b:\r\n    - 1", "1+c {d: [{e: 1, f: 2}]}",
            "a:\r\n    b:\r\n    - 1\r\nc:\r\n    d:\r\n    - e: 1\r\n      f: 2");
        row("siblings' quotes", "- 'a'\n- 'b'\n", "2+ c", "- 'a'\n- 'b'\n- 'c'\n");
        row("after keys commented out", "a: {}\n  # x: 1\n# b\nb: 1\n", "1+c 1", "a: {}\n  # x: 1\nc: 1\n# b\nb: 1\n");
        row("own comments go", "# top\n\n# a\na: 1 # x\n# b\nb: 2\nc: 3", "0-;2-", "# top\n\n# b\nb: 2");
        row("loose comments stay", "a:\n  # x: 1\n\n  # b\n  b: 1\nc: 1\n", "0-", "  # x: 1\n\nc: 1\n");
        row("blank line before an open end", "a: 1\n\nb: 2", "1-", "a: 1\n\n");
        row("first on a dash line", "- a: 1\n  b: 2\n- c: 3\n", "00-;10+d 4", "- b: 2\n- d: 4\n  c: 3\n");
        row("emptied list", "a:\n  - 1\n  - 2\nb: [1]\n", "0=[];1=[]", "a: []\nb: []\n");
        row("filled", "a: {} # c\nb:\nc:\n- []\n", "0={x: 1};1=[1];20={z: 1}", "a: # c\n  x: 1\nb:\n- 1\nc:\n- z: 1\n");
        row("empty text", "# top\n", "0+a 1", "# top\n\na: 1\n");
        row("emptied section", "a: 1\n---\nb: 2\n", "0-", "{}\n---\nb: 2\n");
        row("flow", "a: [ 1, 2, 3 ]\nb: {x: 1}\n", "00-;02-;11+z 'a,b'", "a: [ 2 ]\nb: {x: 1, z: \"a,b\"}\n");
        row("flow lines", "[\n  1, # a\n  2 # b\n]\n", "0-;2+ 3", "[\n  2, # b\n  3\n]\n");
        row("block scalar at an open end", "a: |\n  x", "1+b 1", "a: |-\n  x\nb: 1");
        row("block scalar above", "a: |\n  x\nb: 1\n  # c\nd: 2", "1-;2-", "a: |\n  x\n");
        row("comments", "a: 1   # x\n# y\nb: 2 # z\n", "0#p|q;1#|", "# p\na: 1   # q\nb: 2\n");

        row("scalar alias", "a: &x 1\nb: *x # c\n", "1=2", "a: &x 1\nb: 2 # c\n");
        row("alias follows", "a: &x {p: 1}\nb: *x\nc: {<<: *x}\n", "00=2;10=2;20=2",
            "a: &x {p: 2}\nb: *x\nc: {<<: *x}\n");
        row("map alias", "a: &x {p: 1, q: 2}\nb: *x\n", "10=3", "a: &x {p: 1, q: 2}\nb:\n  <<: *x\n  p: 3\n");
        row("map alias loses a key", "a: &x {p: 1, q: 2}\nb: *x\n", "10-", "a: &x {p: 1, q: 2}\nb:\n  q: 2\n");
        row("list alias", "a: &x [1]\nb: *x\n", "11+ 2", "a: &x [1]\nb:\n  - 1\n  - 2\n");
        row("merged key", "a: &x {p: 1}\nb:\n  <<: *x\n  q: 2\n", "10=3",
            "a: &x {p: 1}\nb:\n  <<: *x\n  p: 3\n  q: 2\n");
        row("merged key stays", "a: &x {p: 1}\nb:\n  <<: *x\n  q: 2\n", "10-",
            "Line 3: The key \"p\" comes through \"<<\", so it cannot be deleted here. Delete it on line 1, or give it "
            "another value");
        row("anchor moves", "a: &x 1\nb: *x\nc: *x\n", "0-", "b: &x 1\nc: *x\n");
        row("anchor moves to a merge", "a: &x\n  p: 1\nb:\n  <<: *x\n", "0-", "b:\n  <<: &x\n    p: 1\n");
    }

    void writesLikeTheAuthor()
    {
        QFETCH(QString, text);
        QFETCH(QString, steps);
        QFETCH(QString, expected);
        QCOMPARE(QString::fromStdString(editedYaml(text.toStdString(), steps)), expected);
    }

    void manyMarksGiveTheirData()
    {
        const std::array<std::string, 8> texts{
            "# a\na: x # b\nb:\n  c: 'y'\n\n  d: \"z\"\n  e:\nf:\n- 1\n- g: 1\n  h: 2\n# i\n- - j\n  - k: 1\n",
            "a: |\n  x\n\nb: >-\n  y\n  z\nc: |+\n  k\n\nd: {}\n  # e: 1\nf:\n  - |2\n     w\n  - two\n    lines\n",
            "a: [1, 2, [3], {b: 4}]\nd: {e, f: , \"g\":6, ? h : 7,}\n",
            "{\n  # a\n  \"a\": 1, # b\n  \"b\": [\n    1,\n    2\n  ],\n  \"c\": [1,\n    2, 3\n    , 4]\n}\n",
            "--- !t\n? a\n: - 1\n  - 2\n? b\n? c\n: d: 1\ne: &n !u\n  f: !!str 1\ng:\n  h\n...\n",
            "- |\n  x\n-\n  # loose\n\n  a:\n      # b: 1\n    c: 1\n-\n-   b: 1\n    c: []\n",
            "# nothing\n",
            "[a: 1, ? b, c: [d: 2]]\n",
        };
        const unsigned rounds = qEnvironmentVariableIsSet("LETO_TEST_SLOW") ? 40000 : 2000;
        for (unsigned seed = 0; seed < rounds; ++seed) {
            std::string text = texts[seed % texts.size()];
            if (seed % 3 == 0)
                text.pop_back();
            if (seed % 5 == 0)
                text = "\xEF\xBB\xBF" + QByteArray::fromStdString(text).replace("\n", "\r\n").toStdString();
            // A pair without braces has no room for comments.
            RandomMarker marker(seed, text.find("[a: 1") == std::string::npos);
            for (int round = 0; round < 2; ++round) {
                const auto parsed = document::parseYaml(text);
                std::vector<Node> roots = parsed.value()->roots;
                marker.mark(roots[0]);
                const std::string edited = spliced(text, **parsed, roots);
                if (dataOf(edited) != dataOf(roots[0])) {
                    QFAIL(qPrintable(fill("Seed %1\n%2\n=>\n%3\nis   %4\nnot  %5", seed, text, edited, dataOf(edited),
                                          dataOf(roots[0]))));
                }
                text = edited;
            }
        }
    }
};

LETO_TEST(YamlSplicingTest)

} // namespace leto::test

#include "yaml_splicing_test.moc"
