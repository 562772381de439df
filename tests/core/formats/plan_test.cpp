#include "core/formats/plan/plan.h"
#include "core/model/change/digest.h"
#include "tests/core/formats/samples.h"

#include <rapidcheck.h>

#include <QProcess>

#include <set>

using namespace leto;
using namespace leto::test;

class PlanTest : public QObject {
    Q_OBJECT

    static std::string fixture() { return fileContents(sourcePath("tests/core/formats/version1.letoplan")); }

    static std::string edited(const char *from, const char *to)
    {
        std::string text = fixture();
        return text.replace(text.find(from), std::strlen(from), to);
    }

    /// Whether Python's jsonschema, an independent validator, accepts the plans.
    static bool fitSchema(const std::vector<std::string> &plans)
    {
        const QTemporaryDir folder;
        QStringList arguments{"-m", "jsonschema", sourcePath("docs/letoplan.schema.json")};
        for (const std::string &plan : plans) {
            arguments << "-i" << folder.filePath(QString::number(arguments.size()));
            putFile(arguments.last(), plan);
        }
        QProcess validator;
        validator.start("/usr/bin/python3", arguments);
        return validator.waitForFinished(-1) && validator.exitCode() == 0;
    }

    static Change awkwardChange()
    {
        Change change{newId(), awkwardText(), awkwardText(), awkwardText(), Origin(*rc::gen::inRange(0, 5))};
        for (int count = *rc::gen::inRange(1, 3); count > 0; --count) {
            ItemChangeSet set{{"a", "b", "c", std::to_string(count)},
                              awkwardText(),
                              kindOf(NamespaceAction(*rc::gen::inRange(0, 6))),
                              *rc::gen::nonNegative<ReleaseNumber>(),
                              *rc::gen::arbitrary<std::size_t>()};
            set.setReleasesEmpty(*rc::gen::arbitrary<bool>());
            if (set.isIdle() && *rc::gen::arbitrary<bool>())
                set.kind = kind::TrimGray{*rc::gen::nonNegative<Revision>()};
            for (const ItemPtr &item : awkwardItems()) {
                const auto kind = EntryKind(*rc::gen::inRange(0, 3));
                Entry &entry =
                    set.entries.emplace_back(Entry{.base = nullptr, .wanted = nullptr, .note = awkwardText()});
                if (kind != EntryKind::Create)
                    entry.base =
                        makeItem({item->key, awkwardText(), awkwardText(), ValueType(*rc::gen::inRange(0, 4))});
                if (kind != EntryKind::Delete) {
                    entry.wanted = item;
                    entry.renamedFrom = awkwardText();
                    if (*rc::gen::arbitrary<bool>())
                        entry.after = awkwardText();
                }
            }
            change.sets.push_back(std::move(set));
        }
        return change;
    }

private slots:
    void versionOneStaysReadable()
    {
        const Change change = must(loadPlan(sourcePath("tests/core/formats/version1.letoplan")));
        QCOMPARE(change.origin, Origin::Promotion);
        QCOMPARE(*change.sets[0].entries[0].wanted, (Item{"db.pool", "8", "per node", ValueType::Number}));
        QCOMPARE(change.sets[0].entries[1].wanted->value.shown(), "早安🙂\r\n");
        QCOMPARE(writePlan(change), fixture());
    }

    void versionTwoStaysReadable()
    {
        const std::string text = fileContents(sourcePath("tests/core/formats/version2.letoplan"));
        const Change change = must(readPlan(text));
        QVERIFY(change.sets[0].entries[0].wanted->isSecret());
        QCOMPARE(describeAudience(change.sets[0].audience()), "label canary, 10%");
        QCOMPARE(writePlan(change), text);
        QVERIFY(OnWindows || fitSchema({text}));
    }

    void versionThreeStaysReadable()
    {
        const std::string text = fileContents(sourcePath("tests/core/formats/version3.letoplan"));
        const Change change = must(readPlan(text));
        QVERIFY(change.sets[0].is<kind::TrimGray>());
        QCOMPARE(writePlan(change), text);
        QCOMPARE(fingerprint(change), "5938d104d759a8e2f8c0e64c3b8960c0bf7a96f438ca7dce1500decc30d233c4");
    }

    void onlyDocumentsByKeyNeedVersionFour()
    {
        const auto changeOf = [](const char *name, Item item, DocumentForm form = {}) {
            ItemChangeSet set{.address = {"a", "b", "c", name}, .entries = {{nullptr, makeItem(std::move(item))}}};
            set.form = form;
            return Change{.id = "x", .sets = {std::move(set)}};
        };
        QVERIFY(writePlan(changeOf("app.yml", {"content", "a: 1"})).find("\"letoplan\": 1") != std::string::npos);
        QVERIFY(writePlan(changeOf("app.toml", {"a", "1"})).find("\"letoplan\": 1") != std::string::npos);
        std::vector<std::string> plans;
        std::set<std::string> fingerprints;
        for (const Change &change :
             {changeOf("app.yml", {"a", "no"}), changeOf("app.yml", {"content@1", "# a\n"}),
              changeOf("app.yml", {"a", "no", "", ValueType::Raw}), changeOf("app.yml", {"a", "no", "", {}, "one"}),
              changeOf("app.yml", {"a", "no", "", {}, "two"}), changeOf("app.toml", {"content", ""}, {true, false}),
              changeOf("app.toml", {"content", ""}, {true, true}),
              changeOf("app.toml", {"content", ""}, {false, true})}) {
            plans.push_back(writePlan(change));
            QVERIFY(plans.back().find("\"letoplan\": 4") != std::string::npos);
            const Change read = must(readPlan(plans.back()));
            QCOMPARE(read, change);
            QCOMPARE(fingerprint(read), fingerprint(change));
            QVERIFY(fingerprints.insert(fingerprint(change)).second);
        }
        QVERIFY(OnWindows || fitSchema(plans));
    }

    void everyFieldSurvivesAndFitsTheSchema()
    {
        std::vector<std::string> plans{fixture()};
        QVERIFY(rc::check([&] {
            const Change change = awkwardChange();
            plans.push_back(writePlan(change, JsonStyle(*rc::gen::inRange(0, 3))));
            RC_ASSERT(must(readPlan(plans.back())) == change);
        }));
        QVERIFY(OnWindows || fitSchema(plans));
        QVERIFY(OnWindows || !fitSchema({edited(R"("action": "update")", R"("action": "create")")}));
    }

    void aDraftMayHoldInvalidItems()
    {
        const ItemPtr item = makeItem({"", std::string("\0\xED\xA0\x80\xC0\x80", 6), "", ValueType::Number});
        const Change draft{.id = "x", .sets = {{.address = {"a", "b"}, .entries = {{nullptr, item}, {nullptr, item}}}}};
        QCOMPARE(must(readPlan(writePlan(draft))), draft);

        const QTemporaryDir folder;
        const QString path = folder.filePath("x.letoplan");
        QVERIFY_FAILS(savePlan(path, draft), ErrorKind::Invalid, "The key is empty");
        putFile(path, edited(R"("value": "8")", R"("value": "eight")"));
        QVERIFY_FAILS(loadPlan(path), ErrorKind::Invalid, "is not a number");
    }

    void aSavedPlanLoadsEvenFromWindows()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("x.LetoPlan");
        const Change change = must(readPlan(fixture()));
        QVERIFY(isPlanFile(path));
        QVERIFY_OK(savePlan(path, change));
        const QString text = toQString("\uFEFF" + fileContents(path)).replace("\n", "\r\n");
        putFile(path, {reinterpret_cast<const char *>(text.utf16()), std::size_t(2 * text.size())});
        QCOMPARE(must(loadPlan(path)), change);
    }

    void onlyContentChangesTheFingerprint()
    {
        const std::string original = fingerprint(must(readPlan(fixture())));
        QCOMPARE(fingerprint(must(readPlan(edited("Checked", "Not checked")))), original);
        QVERIFY(fingerprint(must(readPlan(edited("\"8\"", "\"9\"")))) != original);
    }

    void nonsenseIsRefusedWithItsPlace()
    {
        const auto refusal = [](const std::string &text) {
            const auto change = readPlan(text);
            return change ? "accepted" : change.error().message;
        };
        QVERIFY_HAS(refusal(edited("\"note\"", "\"notes\"")), "Line 22, column 17: A plan has no member \"notes\"");
        QVERIFY_HAS(refusal(edited("\"title\"", "\"id\"")), "Line 4, column 6: The member \"id\" appears twice");
        QVERIFY_HAS(refusal(edited("\"4\"", "4")), "\"value\" must be a string");
        QVERIFY_HAS(refusal(edited("\"value\": \"4\"", "")), "\"value\" is missing");
        QVERIFY_HAS(refusal(edited("\"update\"", "\"delete\"")), "\"db.pool\" does not fit its action");
        QVERIFY_HAS(refusal(edited("\"number\"", "\"int\"")), "\"type\" cannot be \"int\"");
        QVERIFY_HAS(refusal(edited("\"entries\": []", "\"entries\": [[]]")), "has an object here");
        QVERIFY_HAS(refusal(edited("shop/prod/east", "shop/../east")), "Line 39");
        for (const char *number : {"-1", "4.1", "99999999999999999999"})
            QVERIFY_HAS(refusal(edited("41", number)), "must be a whole number");
        QVERIFY_HAS(refusal(edited("\"letoplan\": 1", "\"new\": {\"letoplan\": 1}, \"letoplan\": 99")),
                    "from a newer Leto");
        QVERIFY_HAS(refusal(fixture() + "{}"), "follows the end");
        QVERIFY_HAS(refusal("a=1"), "This is not a plan");
        QVERIFY_HAS(refusal(std::string(100'000, '[')), "This is not a plan");
    }

    void onlyADescriptionTakesVersion6()
    {
        const Change plain = must(readPlan(fixture()));
        Change described = plain;
        described.description = "Why\nand how";
        const std::string text = writePlan(described);
        QVERIFY(text.find("\"letoplan\": 6") != std::string::npos);
        QVERIFY(writePlan(plain).find("\"letoplan\": 1") != std::string::npos);
        QVERIFY(must(readPlan(text)) == described);
        QCOMPARE(fingerprint(described), fingerprint(plain));
        LETO_REQUIRE_POSIX("Python");
        QVERIFY(fitSchema({text}));
    }

    void onlyAShareOfLabelsTakesVersion7()
    {
        const auto planWith = [](const std::string &share) {
            return must(readPlan(R"({"letoplan": 7, "id": "x", "namespaces": [{"address": "shop/dev", "action": "edit",
                "gray": {"action": "send", "base": 0, "audience": [{")"
                                 + share + R"(": 20}]},
                "entries": [{"action": "create", "key": "a", "wanted": {"value": "1"}}]}]})"));
        };
        const Change ofLabels = planWith("labelPercent");
        const std::string text = writePlan(ofLabels);
        QVERIFY(text.find("\"letoplan\": 7") != std::string::npos);
        QVERIFY(writePlan(planWith("percent")).find("\"letoplan\": 2") != std::string::npos);
        QVERIFY(must(readPlan(text)) == ofLabels);
        QVERIFY(fingerprint(ofLabels) != fingerprint(planWith("percent")));
        LETO_REQUIRE_POSIX("Python");
        QVERIFY(fitSchema({text}));
    }

    void everyTruncationIsRefused()
    {
        const std::string text = fixture();
        for (std::size_t size = 0; size + 1 < text.size(); ++size)
            QVERIFY_FAILS(readPlan(text.substr(0, size)), ErrorKind::Invalid, "ends too early");
    }
};

LETO_TEST(PlanTest)
#include "plan_test.moc"
