#include "core/background/chat_answer.h"
#include "core/background/chat_text.h"
#include "core/background/webhook_request.h"
#include "tests/core/guard/stage.h"
#include "tests/support/receiver/chat_bot.h"
#include "tests/support/service/test_postgres.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace leto;
using namespace leto::test;
using namespace std::chrono_literals;

/// Every webhook here points at a mock on loopback. The services' own hosts are given only to pure functions.
class ChatWebhooksTest : public QObject {
    Q_OBJECT

    static constexpr std::array Chats{WebhookFormat::Slack, WebhookFormat::DingTalk, WebhookFormat::Feishu,
                                      WebhookFormat::WeCom};

    struct Stage {
        QTemporaryDir folder{};
        QString path = storeOf(folder);
        Clients clients{};
        Backend &owner = clients.connect(path);

        IssuedWebhook add(const std::string &url, WebhookFormat format, const std::string &secret = {})
        {
            return must(ask(owner, request::AddWebhook{.url = url, .format = format, .secret = secret}));
        }
        WebhookDelivery test(WebhookId id)
        {
            must(ask(owner, request::TestWebhook{id}));
            must(ask(owner, request::RunDue{}));
            return must(ask(owner, request::ListWebhookDeliveries{id})).at(0);
        }
    };

    static WebhookRequest requestFor(WebhookFormat format, const QJsonObject &event, const std::string &secret = {})
    {
        const WebhookAttempt attempt{{},
                                     {"id", QJsonDocument(event).toJson().toStdString()},
                                     "http://bot.invalid/send?access_token=a%2Bb",
                                     secret,
                                     {},
                                     format};
        return WebhookRequest::of(attempt, "https://leto.invalid", Time(1'599'360'473s));
    }

private slots:
    void theHostTellsTheFormat()
    {
        for (const auto &[url, format] : {std::pair("https://hooks.slack.com/services/x", WebhookFormat::Slack),
                                          {"https://OAPI.DingTalk.com./robot/send", WebhookFormat::DingTalk},
                                          {"https://open.feishu.cn:443/x", WebhookFormat::Feishu},
                                          {"https://open.larksuite.com/x", WebhookFormat::Feishu},
                                          {"https://qyapi.weixin.qq.com/x", WebhookFormat::WeCom},
                                          {"https://open.feishu.cn.invalid/open.feishu.cn", WebhookFormat::Leto},
                                          {"", WebhookFormat::Leto}})
            QCOMPARE(formatOfHost(QUrl(url)), format);
    }

    void aServicesAnswerIsReadEvenForLetosOwnFormat()
    {
        const auto reader = [](const char *url) { return findAnsweringService(WebhookFormat::Leto, QUrl(url)); };
        QVERIFY(!reader("https://hooks.invalid/") && !reader("https://hooks.slack.com/x"));
        const ChatService *feishu = reader("https://open.feishu.cn/x");
        QVERIFY(feishu);
        QCOMPARE(judgeChatAnswer(*feishu, 200, "{\"code\":9499,\"msg\":\"Bad\\nRequest\"}").result,
                 "Refused by feishu with code 9499: \"Bad\\nRequest\"");
        QCOMPARE(judgeChatAnswer(*feishu, 200, R"({"StatusCode":0})").kind, AttemptOutcome::Delivered);
        QCOMPARE(judgeChatAnswer(*feishu, 200, R"({"code":1,"StatusCode":0})").kind, AttemptOutcome::Failed);
        QVERIFY(judgeChatAnswer(*feishu, 200, QByteArray(R"({"code":1,"msg":"x"})").replace("x", QByteArray(5000, 'x')))
                    .result.size()
                < 200);
    }

    /// The expected values come from Python's hmac.
    void signaturesMatchKnownValues()
    {
        QCOMPARE(QJsonDocument::fromJson(requestFor(WebhookFormat::Feishu, {}, "demo").body)["sign"],
                 "l1N0gAcBjdwBvGm1xMjOF0XSyaLRpR7tuO5dHfhAYc8=");
        QCOMPARE(requestFor(WebhookFormat::DingTalk, {}, "demo").url.query(QUrl::FullyEncoded),
                 "access_token=a%2Bb&timestamp=1599360473000&sign=eblRZvilBzXa6Ce18IeBM4pMy1rYNWKicaCg6VMwQe0%3D");
        QCOMPARE(requestFor(WebhookFormat::DingTalk, {}).url.query(QUrl::FullyEncoded), "access_token=a%2Bb");
    }

    void usersTextStaysText()
    {
        const QJsonObject event{
            {"event", "release"},
            {"user", "mei@all"},
            {"title",
             "<!channel> <@U1> @here <at user_id=\"all\">x</at> <a href=\"y\">z</a> [a](b) ***c*** &lt;\nStill "
             "needs nothing"}};
        for (const WebhookFormat format : Chats) {
            const QString text = toQString(chatTextOf(event, {}, *findChatService(format)));
            for (const char *live : {"<", ">", "@", "](", "**"})
                QVERIFY2(!text.contains(live), qPrintable(text));
            QCOMPARE(text.count(u'\n'), 1);
            QCOMPARE(text.contains("&amp;lt;"), format == WebhookFormat::Slack);
        }
        QCOMPARE(QJsonDocument::fromJson(requestFor(WebhookFormat::Slack, event).body)["mrkdwn"], false);
    }

    void aLongMessageIsCutAndKeepsItsLink()
    {
        QJsonArray namespaces;
        QJsonArray needs;
        for (int i = 0; i < 100; ++i) {
            namespaces.append(QJsonObject{{"address", QString(500, u'n')}, {"action", "edit"}});
            needs.append(QJsonObject{{"count", 1}, {"group", QString(128, u'g')}});
        }
        for (const WebhookFormat format : Chats) {
            for (const char *piece : {"配", "😀", "&", "\"", "\x01", "\uFFFC"}) {
                const QString flood = QString::fromUtf8(piece).repeated(1024);
                const QJsonObject event{{"event", "proposal"},
                                        {"proposal", 7},
                                        {"user", flood},
                                        {"title", flood},
                                        {"namespaces", namespaces},
                                        {"missingApprovals", needs}};
                const ChatService &chat = *findChatService(format);
                const std::string text = chatTextOf(event, "https://leto.invalid/proposals/7", chat);
                QVERIFY(text.size() <= chat.textBytes && !findTextFault(text));
                QVERIFY(text.ends_with("\nhttps://leto.invalid/proposals/7"));
                QVERIFY(toQString(text).contains("more namespaces\nStill needs 1 approval"));
                QVERIFY(requestFor(format, event, "secret").body.size() <= 20'000);
            }
        }
    }

    void eachServiceIsToldOfAProposal()
    {
        for (const WebhookFormat format : Chats) {
            const char *secret = findChatService(format)->takesSecret ? "SECa+b/c" : "";
            ChatBot bot(format, secret);
            Stage stage;
            release(stage.owner, "shop/prod", "a=1 b=1");
            must(ask(stage.owner, request::SetApprovalRule{scopeOf("shop/prod"), true, 2}));
            QCOMPARE(stage.add(bot.url(), format, secret).secret, "");
            Change change = changeTo(stage.owner, "shop/prod", "a=marker b=1 c=marker");
            change.title = "Grow the pool";
            const Proposal proposal = must(ask(stage.owner, request::Propose{change}));
            must(ask(stage.owner, request::ReleaseProposal{1, proposal.fingerprint, "An outage"}));
            ClockedNode node(stage.path);
            node.background.start("https://leto.invalid");
            node.runDue();
            const QString start = "Leto: " + toQString(proposal.author);
            const QString middle = "\n“Grow the pool”\nshop/prod/default/application +1 ~1 −0\n";
            const QString link = "https://leto.invalid/proposals/1";
            QCOMPARE(bot.messages(),
                     (QStringList{start + " opened proposal 1" + middle + "Still needs 2 approvals\n" + link,
                                  start + " released proposal 1, as an emergency" + middle + link}));
        }
    }

    void aRefusalInsideA200IsAFailure()
    {
        ChatBot dingTalk(WebhookFormat::DingTalk, "right");
        ChatBot feishu(WebhookFormat::Feishu, "right");
        ChatBot weCom(WebhookFormat::WeCom);
        Stage stage;
        stage.add(dingTalk.url(), WebhookFormat::DingTalk, "wrong");
        stage.add(feishu.url(), WebhookFormat::Feishu);
        for (const auto &[id, result] : {std::pair(1, R"(Refused by dingtalk with code 310000: "sign not match")"),
                                         {2, "Refused by feishu with code 19021"}}) {
            const WebhookDelivery delivery = stage.test(id);
            QVERIFY2(delivery.state == WebhookState::Pending && delivery.result.starts_with(result),
                     delivery.result.c_str());
        }
        // Two webhooks of one bot do not know of each other's messages.
        stage.add(weCom.url(), WebhookFormat::WeCom);
        stage.add(weCom.url(), WebhookFormat::WeCom);
        for (int i = 0; i < 20; ++i)
            QCOMPARE(stage.test(3 + i % 2).state, WebhookState::Delivered);
        QVERIFY(stage.test(3).result.starts_with("Refused by wecom with code 45009"));
    }

    void noOtherBodyReachesTheLog()
    {
        Stage stage;
        for (const Receiver::Answer &answer :
             {Receiver::Answer{200, "<html>marker</html>"},
              {200, R"({"errmsg":"marker"})"},
              {200, R"({"errcode":"marker","errmsg":"marker"})"},
              {200, QByteArray(R"({"errcode":1,"errmsg":"x"})").replace("x", QByteArray(5000000, 'x'))},
              {200, ""},
              {500, R"({"errcode":1,"errmsg":"marker"})"}}) {
            const Receiver page(std::nullopt, [answer](const Receiver::Post &) { return answer; });
            const WebhookId id = stage.add(page.url(), WebhookFormat::WeCom).webhook.id;
            QCOMPARE(stage.test(id).result,
                     answer.status == 200 ? "HTTP 200, but not the answer that wecom gives" : "HTTP 500");
            must(ask(stage.owner, request::RemoveWebhook{id}));
        }
        const Receiver endless;
        const WebhookId id = stage.add(endless.url("/endless"), WebhookFormat::WeCom).webhook.id;
        must(ask(stage.owner, request::TestWebhook{id}));
        QCOMPARE(ClockedNode(stage.path, 200ms).runDue().undelivered, 1U);
    }

    void aBurstWaitsForTheNextMinute()
    {
        ChatBot bot(WebhookFormat::DingTalk, "secret");
        Stage stage;
        stage.add(bot.url(), WebhookFormat::DingTalk, "secret");
        for (int i = 0; i < 25; ++i)
            must(ask(stage.owner, request::TestWebhook{1}));
        ClockedNode node(stage.path);
        const DueWork first = node.runDue();
        QVERIFY(first.delivered == 18 && first.undelivered == 0);
        bot.nextMinute();
        QCOMPARE(node.runDue(61s).delivered, 7U);
    }

    void aBotsSecretOrItsLackSurvivesARotation()
    {
        ChatBot signing(WebhookFormat::Feishu, "secret");
        ChatBot open(WebhookFormat::Feishu);
        Stage stage;
        QVERIFY_FAILS(ask(stage.owner, request::AddWebhook{.url = open.url(), .secret = "x"}), ErrorKind::Invalid,
                      "takes no secret");
        QVERIFY_FAILS(
            ask(stage.owner, request::AddWebhook{.url = open.url(), .format = WebhookFormat::Feishu, .secret = "x y"}),
            ErrorKind::Invalid, "no space");
        stage.add(signing.url(), WebhookFormat::Feishu, "secret");
        stage.add(open.url(), WebhookFormat::Feishu);
        must(ask(stage.owner, request::RotateSecretKey{}));
        QVERIFY(must(ask(stage.owner, request::CheckStore{})).damages.empty());
        QVERIFY(stage.test(1).state == WebhookState::Delivered && stage.test(2).state == WebhookState::Delivered);
    }
};

LETO_TEST(ChatWebhooksTest)
#include "chat_webhooks_test.moc"
