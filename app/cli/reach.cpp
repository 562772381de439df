#include "app/cli/reach.h"

#include "app/cli/change_printer.h"
#include "app/cli/gray_edits.h"
#include "core/formats/model_json.h"
#include "core/model/impact.h"
#include "core/model/sharing_requests.h"

namespace leto::cli {
namespace {

QString describeHidden(const Impact &impact)
{
    constexpr std::size_t Named = 10;
    QStringList keys;
    for (const ItemPtr &item : std::span(impact.hidden).first(std::min(Named, impact.hidden.size())))
        keys.append(printable(item->key));
    if (impact.hidden.size() > Named)
        keys.append(QStringLiteral("…"));
    return fill(QObject::tr("The first release of %1 hides the default cluster from its clients. Keys that they lose "
                            "(%2): %3. --copy-default keeps them."),
                impact.address.toShortString(), impact.hidden.size(), keys.join(", "));
}

QString describeReach(const Address &address, const std::vector<std::string> &apps)
{
    QStringList names;
    for (const std::string &app : apps)
        names.append(printable(app));
    return names.isEmpty()
        ? fill(QObject::tr("%1 is public: the change reaches every app that reads it."), address.toShortString())
        : fill(QObject::tr("%1 is public: the change reaches %2, and any other app that reads it."),
               address.toShortString(), names.join(", "));
}

} // namespace

void AudienceOptions::define(Syntax &syntax)
{
    syntax.option("--gray-ip", "ADDRESS", ips, QObject::tr("Serve it only to the clients at this address or network"));
    syntax.option("--gray-label", "LABEL", labels, QObject::tr("Serve it only to the clients with this label"));
    syntax.option("--gray-percent", "N", percent,
                  QObject::tr("Serve it only to this share of the clients, always the same ones"));
    Parameter &onlyApp = syntax.option("--gray-app", "APP", app,
                                       QObject::tr("For a public namespace: choose only among this app's clients"));
    // An empty name, as from a variable that is not set, would make the change a release to all.
    onlyApp.store = [this](const std::string &name) {
        app = name;
        return validateName(name);
    };
}

Audience AudienceOptions::addedTo(Audience audience) const
{
    auto rule = std::ranges::find_if(audience, [this](const AudienceRule &known) { return sameName(known.app, app); });
    if (rule == audience.end())
        rule = audience.insert(rule, {app});
    const auto add = [](std::vector<std::string> &list, const std::vector<std::string> &more) {
        for (const std::string &text : more) {
            if (std::ranges::count(list, text) == 0)
                list.push_back(text);
        }
    };
    const bool wholeApp = ips.empty() && labels.empty() && !percent;
    add(rule->ips, wholeApp ? std::vector<std::string>{"*"} : ips);
    add(rule->labels, labels);
    rule->percent = percent.value_or(rule->percent);
    return audience;
}

void ReachOptions::define(Syntax &syntax)
{
    gray.define(syntax);
    syntax.flag("--copy-default", copyDefault,
                QObject::tr("In a cluster's first release, also copy the keys of the default cluster"));
    syntax.flag("--include-unreleased", includeUnreleased,
                QObject::tr("On Apollo, also release the edits that others have saved there"));
}

Result<Change> ReachOptions::applyTo(Session &session, Change change) const
{
    // First, so that a copy of the default cluster overwrites no key that the gray change has already.
    if (gray.isGiven())
        LETO_CHECK(sendToGray(session, change, gray));
    if (copyDefault || includeUnreleased) {
        LETO_TRY(preview, session.call(request::PreviewChange{change}));
        for (const Impact &impact : preview.impacts) {
            if (copyDefault && !impact.hidden.empty())
                change = withHiddenCopied(std::move(change), impact);
            if (includeUnreleased && !impact.unreleased.empty())
                change = withUnreleasedIncluded(std::move(change), impact);
        }
    }
    return change;
}

Result<Gray> requireGray(Session &session, const NamespaceInfo &info)
{
    LETO_TRY(gray, session.call(request::GetGray{info.id}));
    if (!gray)
        return fail(ErrorKind::NotFound, QObject::tr("%1 has no gray change"), info.address.toShortString());
    return std::move(*gray);
}

void printImpacts(Output &output, const Preview &preview)
{
    for (const Impact &impact : preview.impacts) {
        if (impact.reachedApps)
            output.line(describeReach(impact.address, *impact.reachedApps));
        if (!impact.hidden.empty())
            output.line(output.emphasised(Tone::Delete, toUtf8(describeHidden(impact))));
        if (impact.unreleased.empty())
            continue;
        output.line(fill(
            QObject::tr(
                "Others have saved these edits in %1. A release would ship them, so it needs --include-unreleased:"),
            impact.address.toShortString()));
        for (const Entry &entry : impact.unreleased)
            printEntry(output, entry);
    }
}

void writeImpacts(JsonWriter &json, const Preview &preview)
{
    json.key("impacts").beginArray();
    for (const Impact &impact : preview.impacts) {
        json.beginObject()
            .member("address", impact.address.toString())
            .member("public", impact.reachedApps.has_value());
        json.key("reachedApps").beginArray();
        for (const std::string &app : impact.reachedApps.value_or(std::vector<std::string>()))
            json.value(app);
        json.endArray().key("hiddenKeys").beginArray();
        for (const ItemPtr &item : impact.hidden)
            json.value(item->key);
        json.endArray().key("unreleased").beginArray();
        for (const Entry &entry : impact.unreleased)
            writeJson(json, entry);
        json.endArray().endObject();
    }
    json.endArray();
}

Result<> noticeHidden(Session &session, const Change &change)
{
    const auto mayHide = [](const ItemChangeSet &set) {
        return set.baseRelease == 0 && !sameName(set.address.cluster, DefaultCluster);
    };
    if (std::ranges::none_of(change.sets, mayHide))
        return {};
    LETO_TRY(preview, session.call(request::PreviewChange{change}));
    for (const Impact &impact : preview.impacts) {
        if (!impact.hidden.empty())
            session.notice(describeHidden(impact));
    }
    return {};
}

} // namespace leto::cli
