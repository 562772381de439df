#include "core/document/difference.h"
#include "core/document/edit.h"
#include "core/model/requests/all_requests.h"
#include "core/secrets/sealing.h"
#include "tests/core/open_api/script.h"
#include "tests/secrets/traces.h"

#include <QFileInfo>
#include <QJsonObject>

namespace leto::test {

/// To a script a document is one item, whoever else edits it by key.
class OpenDocumentsTest : public QObject {
    Q_OBJECT

    static constexpr const char *App = "shop/dev/app.yml";

    std::unique_ptr<TestServer> m_server;
    std::optional<Script> m_script;

    Backend &admin() { return m_server->admin(); }
    Document released() { return {DocumentKind::Yaml, stateOf(admin(), App).items}; }

    ItemChangeSet byKey(const char *text)
    {
        return editOf(stateOf(admin(), App).info,
                      must(diffDocuments(released(), Document::ofText(DocumentKind::Yaml, text))).entries);
    }

    void submit(ItemChangeSet set)
    {
        must(ask(admin(), request::Submit{makeChange(catalogOf(admin()), {std::move(set)}), {}, Consent::automatic()}));
    }

    QString clear()
    {
        return toQString(must(clearText(released(), [&](const Item &item) -> Result<std::string> {
            return must(ask(admin(), request::RevealSecret{item})).value.exported();
        })));
    }

private slots:
    void init()
    {
        m_server = std::make_unique<TestServer>();
        submit(creationOf(addressOf(App), {{nullptr, makeItem({"content", "a: 1\nb: 1\n"})}}));
        m_script.emplace(*m_server, addUser(admin(), "robot", Role::Release, "shop"), App);
    }

    void cleanup() { m_server.reset(); }

    void theTextIsReleasedAsSentOrMergedByKey()
    {
        QVERIFY_STATUS(m_script->put("content", R"(# c\nb:   1\r\na: 2)"), 200);
        QCOMPARE(m_script->release()["configurations"]["content"], "# c\nb:   1\r\na: 2");
        QVERIFY_STATUS(m_script->put("a", "3"), 400);
        QVERIFY_STATUS(m_script->at("GET", "/items/a"), 404);
        QVERIFY_STATUS(m_script->put("content", "a: ["), 400);

        submit(byKey("a: 1\nb: 1\n"));
        m_script->put("content", R"(a: 2\nb: 1\n)");
        submit(byKey("a: 1\nb: 2\n"));
        QCOMPARE(m_script->release()["configurations"]["content"], "a: 2\nb: 2\n");
        m_script->put("content", R"(a: 3\nb: 2\n)");
        submit(byKey("a: 4\nb: 2\n"));
        QVERIFY_STATUS(m_script->release(), 409);
        m_script->put("content", R"(a: 3\nb: 2\n)");
        const Script::Reply last = m_script->release();
        QCOMPARE(last["configurations"]["content"], "a: 3\nb: 2\n");
        QVERIFY_STATUS(m_script->rollBack(last), 200);
        QCOMPARE(m_script->items(), "content=a: 4\nb: 2\n");
    }

    void theCommentOfTheItemIsKept()
    {
        QVERIFY_STATUS(
            m_script->at("PUT", "/items/content",
                         R"({'key':'content','value':'a: 2','comment':'mine','dataChangeLastModifiedBy':'pat'})"),
            200);
        QVERIFY_STATUS(m_script->release(), 200);
        QCOMPARE(m_script->at("GET", "/items/content")["comment"], "mine");
    }

    void aGrayChangeByKeyIsShownAsItsTextAndAScriptReplacesThat()
    {
        submit(sendingToGray(byKey("a: 2\nb: 1\n"), {{.labels = {"canary"}}}, {}));
        const Script branch = m_script->onBranch();
        QCOMPARE(branch.items(), "content=a: 2\nb: 1\n");
        QVERIFY_STATUS(branch.put("content", R"(a: 1\nb: 1\nc: 3\n)"), 200);
        QCOMPARE(branch.release()["configurations"]["content"], "a: 1\nb: 1\nc: 3\n");
        submit(byKey("a: 5\nb: 1\n"));
        QCOMPARE(branch.at("GET", "/releases/latest")["configurations"]["content"], "a: 1\nb: 1\nc: 3\n");
        QCOMPARE(m_script->release("/branches/default~gray/merge")["configurations"]["content"], "a: 5\nb: 1\nc: 3\n");
    }

    void aNewNamespaceReplacesAPublicTextWhole()
    {
        submit(creationOf(addressOf("shop/dev/app.toml"), {}, true));
        QVERIFY_STATUS(m_script->send("POST", "/envs/dev/apps/shop/clusters",
                                      "{'name':'east','appId':'shop','dataChangeCreatedBy':'pat'}"),
                       200);
        QVERIFY(stateOf(admin(), "shop/dev/east/app.yml").info.form == DocumentForm{});
        QVERIFY(stateOf(admin(), "shop/dev/east/app.toml").info.form == DocumentForm{.isChosen = true});
    }

    void aSecretKeyIsAPlaceholderThatKeepsItsValue()
    {
        const std::string key = must(ask(admin(), request::MakeSecretKey{})).publicKey;
        submit(
            editOf(stateOf(admin(), App).info, {{nullptr, must(sealItem({"pin", "needle-0"}, key, addressOf(App)))}}));
        QCOMPARE(m_script->items(), "content=a: 1\nb: 1\npin: <leto:secret>\n");
        QVERIFY_STATUS(m_script->at("GET", "/items/pin"), 404);
        QVERIFY_STATUS(m_script->put("content", R"(a: 2\npin: <leto:secret>\n)"), 200);
        QCOMPARE(m_script->release()["configurations"].toObject(),
                 (QJsonObject{{"content", "a: 2\npin: <leto:secret>\n"}}));
        QCOMPARE(clear(), "a: 2\npin: needle-0\n");

        QVERIFY_STATUS(m_script->put("content", R"(a: 2\npin: needle-1\n)"), 200);
        QCOMPARE(m_script->items(), "content=a: 2\npin: <leto:secret>\n");
        QVERIFY_STATUS(m_script->put("content", R"(a: 3\npin: <leto:secret>\n)"), 200);
        QVERIFY_STATUS(m_script->release(), 200);
        QCOMPARE(clear(), "a: 3\npin: needle-1\n");

        QVERIFY_STATUS(m_script->at("POST", "/branches?operator=pat"), 200);
        const Script branch = m_script->onBranch();
        QVERIFY_STATUS(branch.put("content", R"(a: 3\npin: needle-2\n)"), 200);
        QVERIFY_STATUS(branch.release(), 200);
        QVERIFY_STATUS(branch.put("content", R"(a: 4\npin: <leto:secret>\n)"), 200);
        QVERIFY_STATUS(branch.release(), 200);
        QCOMPARE(branch.items(), "content=a: 4\npin: <leto:secret>\n");
        QVERIFY_STATUS(m_script->release("/branches/default~gray/merge"), 200);
        QCOMPARE(clear(), "a: 4\npin: needle-2\n");
        QCOMPARE(filesHolding(QFileInfo(m_server->storePath()).path(), "needle"), QStringList());
    }

    void anUnreleasedSecretFollowsItsElement()
    {
        const std::string key = must(ask(admin(), request::MakeSecretKey{})).publicKey;
        submit(byKey("users:\n- name: a\n  pin: one\n- name: b\n  pin: two\n"));
        for (const char *name : {"users[0].pin", "users[1].pin"}) {
            const ItemPtr plain = released().keys().find(name);
            submit(editOf(stateOf(admin(), App).info, {{plain, must(sealItem(*plain, key, addressOf(App)))}}));
        }
        QVERIFY_STATUS(m_script->put("content", R"(users:\n- name: a\n  pin: new\n- name: b\n  pin: <leto:secret>\n)"),
                       200);
        QVERIFY_STATUS(
            m_script->put("content",
                          R"(users:\n- name: c\n- name: a\n  pin: <leto:secret>\n- name: b\n  pin: <leto:secret>\n)"),
            200);
        QVERIFY_STATUS(m_script->release(), 200);
        QCOMPARE(clear(), "users:\n- name: c\n- name: a\n  pin: new\n- name: b\n  pin: two\n");
    }
};

LETO_TEST(OpenDocumentsTest)

} // namespace leto::test

#include "documents_test.moc"
