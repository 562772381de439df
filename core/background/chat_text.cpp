#include "core/background/chat_text.h"

#include "core/formats/report/diff_view.h"
#include "core/model/records/proposal.h"
#include "core/text/characters.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace leto {
namespace {

constexpr qsizetype ChatNamespaceLines = 10;

std::string chatMember(const QJsonObject &object, const char *name)
{
    return toUtf8(object[QLatin1String(name)].toString());
}

QString proposalHeadline(const QJsonObject &event)
{
    const std::string user = chatMember(event, "user");
    const qint64 id = event[u"proposal"].toInteger();
    const std::optional<Verdict> verdict = fromName<Verdict>(chatMember(event, "action"));
    if (!verdict)
        return fill(QObject::tr("%1 opened proposal %2"), user, id);
    switch (*verdict) {
    case Verdict::Comment:
        return fill(QObject::tr("%1 commented on proposal %2"), user, id);
    case Verdict::Approve:
        return fill(QObject::tr("%1 approved proposal %2"), user, id);
    case Verdict::Reject:
        return fill(QObject::tr("%1 rejected proposal %2"), user, id);
    case Verdict::Withdraw:
        return fill(QObject::tr("%1 withdrew proposal %2"), user, id);
    case Verdict::Revise:
        return fill(QObject::tr("%1 revised proposal %2"), user, id);
    case Verdict::Schedule:
        return fill(QObject::tr("%1 scheduled proposal %2"), user, id);
    case Verdict::Unschedule:
        return fill(QObject::tr("%1 cancelled the schedule of proposal %2"), user, id);
    case Verdict::Hold:
        return fill(QObject::tr("Proposal %1 is held: it was not released at its time"), id);
    case Verdict::Release:
        break;
    }
    return fill(QObject::tr("%1 released proposal %2"), user, id);
}

QString chatHeadline(const QJsonObject &event)
{
    const std::string kind = chatMember(event, "event");
    const std::string user = chatMember(event, "user");
    if (kind == "proposal")
        return proposalHeadline(event);
    if (kind == "access-key")
        return fill(chatMember(event, "action") == "approve" ? QObject::tr("%1 approved access key %2 for %3")
                                                             : QObject::tr("%1 proposed access key %2 for %3"),
                    user, event[u"accessKey"].toInteger(), chatMember(event, "scope"));
    if (kind != "release")
        return fill(QObject::tr("%1 sent a test"), user);
    const QString released = event.contains(u"proposal")
        ? fill(QObject::tr("%1 released proposal %2"), user, event[u"proposal"].toInteger())
        : fill(QObject::tr("%1 released a change"), user);
    return event[u"emergency"].toBool() ? fill(QObject::tr("%1, as an emergency"), released) : released;
}

QString chatNamespaceLine(const QJsonObject &changed)
{
    const auto count = [&](QStringView name) { return static_cast<std::size_t>(changed[u"counts"][name].toInteger()); };
    QString line = fill(QStringLiteral("%1 %2"), chatMember(changed, "address"),
                        describeCounts({count(u"creates"), count(u"updates"), count(u"deletes")}));
    if (const std::string action = chatMember(changed, "action"); action != nameOf(NamespaceAction::Edit))
        line += fill(QStringLiteral(" (%1)"), action);
    if (changed.contains(u"gray"))
        line += fill(QStringLiteral(" (gray: %1)"), chatMember(changed, "gray"));
    return line;
}

QString chatApprovalLine(const QJsonObject &event)
{
    std::vector<ApprovalNeed> needs;
    for (const auto &need : event[u"missingApprovals"].toArray())
        needs.push_back({need.toObject().value(u"count").toInt(), chatMember(need.toObject(), "group")});
    return needs.empty() ? QString() : fill(QObject::tr("Still needs %1"), describeNeeds(needs));
}

/// Slack has entities for what starts its tags. The others have none, so they get a full-width twin.
std::string_view inertCharacter(std::string_view character, WebhookFormat format)
{
    const bool isSlack = format == WebhookFormat::Slack;
    if (character == "<")
        return isSlack ? "&lt;" : "＜";
    if (character == ">")
        return isSlack ? "&gt;" : "＞";
    if (character == "&" && isSlack)
        return "&amp;";
    return character == "@" ? "＠" : character;
}

/// With its line end, in at most `room` bytes. Empty if the line is, or if there is no room.
std::string inertLine(QString line, std::size_t room, WebhookFormat format)
{
    constexpr std::string_view CutMark = "…\n";
    if (line.isEmpty() || room < CutMark.size())
        return {};
    // A space breaks up Markdown's [label](url) and **bold**.
    static const QRegularExpression markdown(QStringLiteral(R"((\](?=\()|\*(?=\*)))"));
    const std::string whole = toUtf8(line.replace(markdown, QStringLiteral("\\1 ")));
    std::string text;
    for (std::string_view rest = whole; !rest.empty();) {
        const std::size_t size = firstCharacter(rest).size;
        const std::string_view character = inertCharacter(rest.substr(0, size), format);
        if (text.size() + character.size() + CutMark.size() > room)
            return text.append(CutMark);
        text += character;
        rest.remove_prefix(size);
    }
    return text + '\n';
}

std::string chatNamespaceLines(const QJsonArray &namespaces, std::size_t room, WebhookFormat format)
{
    constexpr std::size_t RoomForTheRest = 48;
    std::string text;
    for (qsizetype i = 0; i < namespaces.size(); ++i) {
        const std::string line = inertLine(chatNamespaceLine(namespaces[i].toObject()), SIZE_MAX, format);
        if (i == ChatNamespaceLines || text.size() + line.size() + RoomForTheRest > room)
            return text
                + inertLine(plural(namespaces.size() - i, QObject::tr("%1 more namespace"),
                                   QObject::tr("%1 more namespaces")),
                            room - text.size(), format);
        text += line;
    }
    return text;
}

} // namespace

std::string chatTextOf(const QJsonObject &event, std::string_view link, const ChatService &chat)
{
    const std::size_t room = chat.textBytes - std::min(link.size(), chat.textBytes);
    // The fixed start serves a bot that accepts only messages with a keyword.
    std::string text = inertLine(QStringLiteral("Leto: ") + chatHeadline(event), room / 5, chat.format);
    // In quotation marks, so that a title cannot pass for one of the other lines.
    if (const std::string title = chatMember(event, "title"); !title.empty())
        text += inertLine(fill(QStringLiteral("“%1”"), title), room / 3, chat.format);
    const std::string approvals = inertLine(chatApprovalLine(event), room / 5, chat.format);
    text += chatNamespaceLines(event[u"namespaces"].toArray(), room - text.size() - approvals.size(), chat.format);
    text.append(approvals).append(link);
    if (text.ends_with('\n'))
        text.pop_back();
    return text;
}

} // namespace leto
