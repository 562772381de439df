#include "core/client/nacos/server.h"

#include "core/model/change/digest.h"
#include "core/platform/process.h"

#include <QDateTime>

namespace leto::nacos {

using foreign::Call;
using foreign::elementsOf;
using foreign::escaped;
using foreign::Json;
using foreign::memberOf;
using foreign::numberOf;
using foreign::textOf;

/// What differs between Nacos 2 and 3.
struct Server::Dialect {
    bool isThree;
    std::string login;
    std::string spaces;
    std::string config;
    /// These three end where more parameters can follow.
    std::string detail;
    std::string list;
    std::string historyList;
    std::string historyRow;
    std::string space;
    std::string group;
    std::string tags;

    std::string parametersOf(const ConfigKey &key) const
    {
        return space + '=' + (key.space == PublicSpace && !isThree ? "" : escaped(key.space)) + '&' + group + '='
            + escaped(key.group) + "&dataId=" + escaped(key.dataId);
    }

    static Call page(const std::string &route, std::int64_t number, std::int64_t size)
    {
        return {"GET", route + "&pageNo=" + std::to_string(number) + "&pageSize=" + std::to_string(size)};
    }

    /// A listing has the content in Nacos 2, and its md5 in Nacos 3.
    std::string tagOf(const Json &config) const
    {
        return isThree ? textOf(config, "md5") : digest(textOf(config, "content"));
    }
};

namespace {

constexpr std::int64_t ConfigsOnPage = 250;
/// Nacos's limit.
constexpr std::int64_t RowsOnPage = 500;

/// Nacos 2 writes a history row's time as text.
Time timeIn(const Json &object)
{
    const std::string text = textOf(object, "lastModifiedTime");
    return Time(std::chrono::milliseconds(
        text.empty() ? numberOf(object, "modifyTime")
                     : QDateTime::fromString(toQString(text), Qt::ISODateWithMs).toMSecsSinceEpoch()));
}

void addRows(std::vector<HistoryRow> &rows, const Json &page)
{
    using enum HistoryRow::Kind;
    for (const Json &row : elementsOf(memberOf(page, "pageItems"))) {
        const std::string operation = textOf(row, "opType");
        const std::int64_t id = std::max<std::int64_t>(numberOf(row, "id"), toQString(textOf(row, "id")).toLongLong());
        // A write made meanwhile shifts the pages.
        if (textOf(row, "publishType") != "gray" && (rows.empty() || id < rows.back().id))
            rows.push_back({id,
                            operation.starts_with('I')       ? Creation
                                : operation.starts_with('D') ? Deletion
                                                             : Update,
                            textOf(row, "srcUser"), timeIn(row)});
    }
}

} // namespace

Server::Server(Lifecycle &lifecycle, Settings settings)
    : m_settings(std::move(settings)), m_link(lifecycle, m_settings.url, m_settings.authorities)
{
    m_link.setToken(m_settings.token);
}

std::string Server::storeId() const
{
    return "nacos-" + digest(toUtf8(m_link.location()));
}

std::string Server::user() const
{
    const std::string own = m_link.user();
    return own.empty() ? platform::userName() : own;
}

Result<QVersionNumber> Server::version()
{
    const std::scoped_lock lock(m_mutex);
    for (const char *route : {"/v1/console/server/state", "/v3/admin/core/state"}) {
        if (!m_version.isNull())
            break;
        const Result<Json> state = m_link.ask({"GET", route});
        if (!state && (!m_link.isOnline() || state.error().kind == ErrorKind::Unauthenticated))
            return Failure(state.error());
        m_version = QVersionNumber::fromString(toQString(state ? textOf(*state, "version") : ""));
    }
    if (m_version.isNull())
        return fail(ErrorKind::Unavailable,
                    QObject::tr("%1 does not answer as Nacos does. Give the port of its API, usually 8848, and its "
                                "path if that is not /nacos"),
                    m_link.location());
    return m_version;
}

Result<const Server::Dialect *> Server::dialect()
{
    static const Dialect two{false,
                             "/v1/auth/login",
                             "/v1/console/namespaces",
                             "/v1/cs/configs",
                             "/v1/cs/configs?show=all&",
                             "/v1/cs/configs?search=accurate&",
                             "/v1/cs/history?search=accurate&",
                             "/v1/cs/history",
                             "tenant",
                             "group",
                             "config_tags"};
    static const Dialect three{true,
                               "/v3/auth/user/login",
                               "/v3/admin/core/namespace/list",
                               "/v3/admin/cs/config",
                               "/v3/admin/cs/config?",
                               "/v3/admin/cs/config/list?search=accurate&",
                               "/v3/admin/cs/history/list?",
                               "/v3/admin/cs/history",
                               "namespaceId",
                               "groupName",
                               "configTags"};
    LETO_TRY(number, version());
    return number.majorVersion() >= 3 ? &three : &two;
}

Result<> Server::requireWritable()
{
    LETO_TRY(number, version());
    // Before 2.3 the guard is ignored. 2.3.0 and 2.3.1 take it, and then never update.
    if (number >= QVersionNumber(2, 3, 2))
        return {};
    return fail(ErrorKind::Invalid,
                QObject::tr("Nacos %1 cannot guard a write against someone else's, so Leto only reads it. Editing "
                            "takes 2.3.2 or later"),
                number.toString());
}

Result<std::string> Server::signIn(const std::string &user, const std::string &password)
{
    LETO_TRY(routes, dialect());
    return m_link.signIn(routes->login, user, password);
}

Result<std::vector<Json>> Server::askEach(const std::vector<Call> &calls)
{
    std::vector<Json> replies;
    for (Result<Json> &reply : m_link.askAll(calls)) {
        LETO_CHECK(reply);
        replies.push_back(std::move(*reply));
    }
    return replies;
}

Result<std::vector<Space>> Server::listSpaces(const Dialect &dialect)
{
    const Result<Json> reply = m_link.ask({"GET", dialect.spaces});
    const bool isForbidden = !reply && reply.error().kind == ErrorKind::Forbidden;
    if (isForbidden && m_settings.spaces.empty())
        return fail(ErrorKind::Forbidden,
                    QObject::tr("Nacos 3 lists its namespaces only to an admin. Add the ids of yours to its URL: "
                                "?namespaces=dev,prod"));
    if (!reply && !isForbidden)
        return Failure(reply.error());
    std::vector<Space> all;
    for (const Json &space : elementsOf(reply ? *reply : memberOf({}, {}))) {
        const std::string id = textOf(space, "namespace");
        all.push_back({id.empty() ? std::string(PublicSpace) : id, textOf(space, "namespaceShowName")});
    }
    std::vector<Space> chosen;
    for (const std::string &wanted : m_settings.spaces) {
        const auto found =
            std::ranges::find_if(all, [&](const Space &space) { return space.id == wanted || space.name == wanted; });
        if (found == all.end() && !isForbidden)
            return fail(ErrorKind::NotFound, QObject::tr("Nacos has no namespace %1"), inQuotes(wanted));
        chosen.push_back(found == all.end() ? Space{wanted, wanted} : *found);
    }
    return chosen.empty() ? all : chosen;
}

Result<Listing> Server::list(const Progress &progress)
{
    LETO_TRY(routes, dialect());
    LETO_TRY(spaces, listSpaces(*routes));
    const auto pageOf = [&](const Space &space, std::int64_t number) {
        return Dialect::page(routes->list + routes->parametersOf({space.id, {}, {}}), number, ConfigsOnPage);
    };
    // Nacos pages in no stated order, and a write meanwhile shifts the pages. The count tells if one went missing.
    for (int attempt = 0; attempt < 3; ++attempt) {
        Listing listing{spaces};
        std::vector<std::pair<const Space *, std::int64_t>> pages;
        pages.reserve(spaces.size());
        for (const Space &space : spaces)
            pages.emplace_back(&space, 1);
        std::size_t total = 0;
        while (!pages.empty()) {
            const auto asked = std::exchange(pages, {});
            std::vector<Call> calls;
            calls.reserve(asked.size());
            for (const auto &[space, number] : asked)
                calls.push_back(pageOf(*space, number));
            std::size_t next = 0;
            const auto isSkipped = [&](const Result<Json> &page) {
                return page.error().kind == ErrorKind::Forbidden && listing.forbidden.size() < spaces.size();
            };
            const auto take = [&](const Result<Json> &page) {
                const auto &[space, number] = asked[next++];
                if (!page) {
                    listing.forbidden.push_back(space->id);
                    return isSkipped(page);
                }
                for (const Json &config : elementsOf(memberOf(*page, "pageItems")))
                    listing.configs.push_back({{space->id, textOf(config, routes->group), textOf(config, "dataId")},
                                               textOf(config, "type"),
                                               routes->tagOf(config)});
                total += number == 1 ? numberOf(*page, "totalCount") : 0;
                for (std::int64_t later = 2; number == 1 && later <= numberOf(*page, "pagesAvailable"); ++later)
                    pages.emplace_back(space, later);
                progress(listing.configs.size(), total + 1);
                return true;
            };
            for (const Result<Json> &page : m_link.askAll(calls, take)) {
                if (!page && !isSkipped(page))
                    return Failure(page.error());
            }
        }
        std::ranges::sort(listing.configs, {}, &Listed::key);
        listing.configs.erase(std::ranges::unique(listing.configs, {}, &Listed::key).begin(), listing.configs.end());
        if (listing.configs.size() >= total)
            return listing;
    }
    return fail(ErrorKind::Busy, QObject::tr("Nacos's list kept changing while it was read. Try again"));
}

Result<std::vector<std::optional<Config>>> Server::read(std::span<const ConfigKey> keys)
{
    LETO_TRY(routes, dialect());
    std::vector<Call> calls;
    for (const ConfigKey &key : keys)
        calls.push_back({"GET", routes->detail + routes->parametersOf(key)});
    // Nacos 2 answers with nothing for one that is absent.
    const auto isAnswer = [&](const Result<Json> &reply) {
        return reply
            || (reply.error().kind == ErrorKind::NotFound && reply.error().message.contains(u"Config not exist"));
    };
    std::vector<std::optional<Config>> configs;
    for (const Result<Json> &reply : m_link.askAll(calls, isAnswer)) {
        if (!isAnswer(reply))
            return Failure(reply.error());
        std::optional<Config> &config = configs.emplace_back();
        if (!reply || !reply->is_object())
            continue;
        config = {textOf(*reply, "content"), textOf(*reply, "md5"), routes->tagOf(*reply), timeIn(*reply)};
        // One that was loaded by SQL can lack it, and Nacos then takes any.
        config->md5 = config->md5.empty() ? "none" : config->md5;
        for (const char *name : {"type", "desc", "appName", "use", "effect", "schema", "configTags"}) {
            if (const std::string value = textOf(*reply, name); !value.empty())
                config->details.emplace(name == std::string_view("configTags") ? routes->tags : name, value);
        }
    }
    return configs;
}

Result<std::vector<std::vector<HistoryRow>>> Server::recentHistory(std::span<const ConfigKey> keys)
{
    constexpr std::int64_t Few = 4;
    LETO_TRY(routes, dialect());
    std::vector<Call> calls;
    for (const ConfigKey &key : keys)
        calls.push_back(Dialect::page(routes->historyList + routes->parametersOf(key), 1, Few));
    LETO_TRY(pages, askEach(calls));
    std::vector<std::vector<HistoryRow>> histories(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        addRows(histories[i], pages[i]);
        if (histories[i].empty() && numberOf(pages[i], "totalCount") > Few) {
            LETO_TRY(rows, wholeHistory(keys[i]));
            histories[i] = std::move(rows);
        }
    }
    return histories;
}

Result<std::vector<HistoryRow>> Server::wholeHistory(const ConfigKey &key)
{
    LETO_TRY(routes, dialect());
    std::vector<HistoryRow> rows;
    for (std::int64_t number = 1, last = 1; number <= last; ++number) {
        LETO_TRY(page, m_link.ask(Dialect::page(routes->historyList + routes->parametersOf(key), number, RowsOnPage)));
        addRows(rows, page);
        last = numberOf(page, "pagesAvailable");
    }
    return rows;
}

Result<std::vector<std::string>> Server::contentsOf(const ConfigKey &key, std::span<const std::int64_t> rows)
{
    LETO_TRY(routes, dialect());
    std::vector<Call> calls;
    for (const std::int64_t row : rows)
        calls.push_back({"GET", routes->historyRow + '?' + routes->parametersOf(key) + "&nid=" + std::to_string(row)});
    LETO_TRY(replies, askEach(calls));
    std::vector<std::string> contents;
    for (const Json &reply : replies) {
        if (!memberOf(reply, "content").is_string())
            return fail(ErrorKind::NotFound, QObject::tr("Nacos no longer has this part of the history"));
        contents.push_back(textOf(reply, "content"));
    }
    return contents;
}

std::vector<Result<>> Server::write(std::span<const ConfigWrite> writes)
{
    const Result<const Dialect *> routes = dialect();
    if (!routes)
        return {Failure(routes.error())};
    std::vector<Call> calls;
    for (const auto &[key, config] : writes) {
        if (!config) {
            calls.push_back({"DELETE", (*routes)->config + '?' + (*routes)->parametersOf(key)});
            continue;
        }
        // The key is in the query, where Nacos's check of rights looks for it.
        Call &call = calls.emplace_back(Call{"POST", (*routes)->config + '?' + (*routes)->parametersOf(key),
                                             "content=" + escaped(config->content)});
        for (const auto &[name, value] : config->details)
            call.body += '&' + name + '=' + escaped(value);
        if (m_link.user().empty())
            call.body += ((*routes)->isThree ? "&srcUser=" : "&src_user=") + escaped(user());
        // A guard that matches no content lets a config be created, and stops an update.
        call.headers.append(
            {"casMd5", QByteArray::fromStdString(config->md5.empty() ? "absent" : config->md5).simplified()});
    }
    std::vector<Result<>> results;
    for (const Result<Json> &reply : m_link.askAll(calls)) {
        if (!reply)
            results.emplace_back(Failure(reply.error()));
        else
            results.push_back(*reply == true
                                  ? Result<>()
                                  : fail(ErrorKind::OutcomeUnknown, QObject::tr("Nacos did not confirm the write")));
    }
    return results;
}

} // namespace leto::nacos
