#include "tests/core/document/syntaxes/edits.h"

using namespace leto;
using namespace leto::document;
using namespace leto::test;

class EnvSyntaxTest : public QObject {
    Q_OBJECT

private slots:
    void dialectsDiffer()
    {
        QCOMPARE(describe(parseEnv("A=#f80\nB=a#1 # c\nC=a\\ b\nD=\"a\\nb\\\"\"\nE=`a b`\nF='it'\\''s'\nG=$(a b)${C}")),
                 "1 A=#f80|2 B=a#1 <c|3 C=a b|4 D=a\\nb\"|5 E=`a b`|6 F=it's|7 G=$(a b)${C}");
        QCOMPARE(describe(parseEnv("A=#f80\nB=a#1 # c\nC=a\\ b\nD=\"a\\nb\\\"\"\nE=`a b`\nF='it'\\''s'\nG=$(a b)${C}",
                                   EnvDialect::Node)),
                 "1 A= <f80|2 B=a <1 # c|3 C=a\\ b|4 D=a\nb\\\"|5 E=a b|6 F=it'\\''s|7 G=$(a b)${C}");
    }

    void whatIsNoShellIsReadAsNodeDoes()
    {
        QCOMPARE(describe(parseEnv("A = 1\nB=two words\nC=it's\nD=it's\ne.f: g\nH='a\n\\'b\\'\nc'")),
                 "1 A=1|2 B=two words|3 C=it's|4 D=it's|5 e.f=g|6 H=a\n\\'b\\'\nc");
        QVERIFY(describe(parseEnv("A=1\nno sign\n")).startsWith("2:1 \"no sign\" is not KEY=value"));
    }

    void edits_data()
    {
        addEditColumns();
        addEdit("quotes stay", "A=1 # n\nB='1'\nC=\"1\"\n", {"A=2", "B=a b", "C=a\nb"},
                "A=2 # n\nB='a b'\nC=\"a\nb\"\n");
        addEdit("quotes come", "A=1\nB=1\nC=1\nD=1\n", {"A=a b", "B=#f80", "C=it's", "D=a$b"},
                "A='a b'\nB='#f80'\nC=\"it's\"\nD='a$b'\n");
        addEdit("a reference stays one", "A=${B}:1\nC=\"x\"\n", {"A=${B}:2", "C=${B} x"}, "A=${B}:2\nC=\"${B} x\"\n");
        addEdit("only a shell can hold it", "A='1'\n", {"A='\"$"}, "A=''\\''\"$'\n");
        addEdit("a last backslash", "A=a\\b\nB=\"1\"\n", {"A=a\\", "B=b\\"}, "A='a\\'\nB='b\\'\n");
        addEdit("written for Node", "A=\"a\\nb\"\n", {"A=a\\nc"}, "A=\"a\\nc\"\n");
        addEdit("a placeholder keeps the style", "A=1\nB=\"<leto:secret>\"\nC=<leto:secret>\n",
                {"A=<leto:secret>", "B=a\\nb", "C=a;b"}, "A=<leto:secret>\nB=\"a\\nb\"\nC='a;b'\n");
        addEdit("an empty value", "A= # n\nB=1\n", {"A=1", "B="}, "A=1 # n\nB=\n");
        addEdit("a key like its sibling", "export A=1\n", {"B=2"}, "export A=1\nexport B=2\n");
        addEdit("a key goes", "# free\n\n# own\nA=\"1\n2\" # own\nB=2\n", {"-A"}, "# free\n\nB=2\n");
        addEdit("a comment beside", "A=1   # old\n", {"A#new"}, "A=1   # new\n");
    }

    void edits() { checkEdit(DocumentKind::Env); }

    void refusalsNameTheirCause()
    {
        QVERIFY(edited(DocumentKind::Env, "A=1\n", {"a b=1"}).contains("cannot be a key of a .env file"));
    }
};

LETO_TEST(EnvSyntaxTest)
#include "env_test.moc"
