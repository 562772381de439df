#include "core/client/nacos/submission.h"

#include "core/client/nacos/releases.h"
#include "core/model/change/target.h"

namespace leto::nacos {

Submission::Submission(Server &server, Directory &directory, const Change &change, Capabilities capabilities)
    : foreign::Submission(change, std::move(capabilities)), m_server(server), m_directory(directory),
      m_steps(change.sets.size())
{
}

Result<> Submission::merge()
{
    LETO_CHECK(checkStore(change(), m_server.storeId()));
    LETO_CHECK(m_server.requireWritable());
    const auto isUnknown = [this](const ItemChangeSet &set) { return !m_directory.find(foreign::idOf(set.address)); };
    const Result<Directory::MapPtr> map =
        std::ranges::any_of(change().sets, isUnknown) ? m_directory.recent() : Directory::MapPtr();
    LETO_CHECK(map);
    std::vector<std::size_t> indexes;
    std::vector<Found> configs;
    for (std::size_t i = 0; i < stepCount(); ++i) {
        if (isWritten(i))
            continue;
        const ItemChangeSet &set = change().sets[i];
        std::optional<Found> found = m_directory.find(foreign::idOf(set.address));
        if (!found) {
            const NamespaceInfo info{
                .id = foreign::idOf(set.address), .address = (*map)->respelt(set.address), .form = set.form};
            LETO_TRY(key, (*map)->keyFor(info));
            found = {key, info};
        }
        indexes.push_back(i);
        configs.push_back(std::move(*found));
    }
    LETO_CHECK(m_directory.read(configs));
    for (std::size_t i = 0; i < indexes.size(); ++i)
        LETO_CHECK(mergeSet(indexes[i], std::move(configs[i])));
    return {};
}

Result<> Submission::mergeSet(std::size_t index, Found found)
{
    ItemChangeSet set = change().sets[index];
    const bool isCreate = set.is<kind::Create>();
    if (isCreate)
        set.address = found.info.address;
    // A listing has no releases, so whoever deletes from one has seen none.
    if (set.is<kind::Delete>() && set.baseRelease == 0)
        set.baseRelease = found.info.release;
    const std::string text = textOfContent(found.config.content);
    LETO_TRY(merged, foreign::mergeText(set, isCreate ? nullptr : &found.info, text, change().origin));
    if (merged.needsWriting() && merged.action != NamespaceAction::Delete) {
        LETO_TRY(content, contentOfText(merged.info, merged.text));
        merged.text = std::move(content);
    }
    // Nacos keeps no id of a change. One that stopped midway finds its own creations there, with their exact content.
    if (isCreate && !found.info.deleted) {
        if (merged.text != found.config.content)
            return fail(ErrorKind::Conflict, QObject::tr("%1 exists already"), set.address.toString());
        merged = {{found.info}};
    }
    if (!merged.conflicts.empty()) {
        if (const Result<foreign::TextHistory> history = readHistory(m_server, found.key, found.info))
            history->stamp(merged.conflicts);
    }
    m_steps[index] = {std::move(merged), std::move(found)};
    return {};
}

Result<std::vector<Finding>> Submission::findings()
{
    std::vector<Finding> all;
    for (const Step &each : m_steps) {
        if (each.needsWriting())
            std::ranges::move(foreign::findingsInText(each, change().origin), std::back_inserter(all));
    }
    return all;
}

bool Submission::hasLanded(std::size_t index, const Error &error)
{
    if (error.kind != ErrorKind::OutcomeUnknown && error.kind != ErrorKind::Conflict)
        return false;
    Step &each = m_steps[index];
    const auto now = m_server.read({&each.found.key, 1});
    if (now
        && (each.action == NamespaceAction::Delete ? !now->front()
                                                   : now->front() && now->front()->content == each.text))
        return true;
    // Nacos may still be at it.
    if (error.kind == ErrorKind::OutcomeUnknown)
        each.remains = fill(QObject::tr("%1 may or may not have been written."), each.info.address.toString());
    return false;
}

Failure Submission::takeBack(std::size_t index, const ConfigWrite &write, const QString &cause)
{
    if (const Result<> undone = m_server.write({&write, 1}).front(); !undone)
        m_steps[index].remains =
            fill(QObject::tr("Leto's write to %1 stays, since it could not be taken back: %2. Check it now."),
                 m_steps[index].info.address.toString(), undone.error().message);
    return Failure(Error{ErrorKind::Conflict, cause});
}

Result<> Submission::verify(std::size_t index, std::span<const HistoryRow> rows)
{
    const Step &each = m_steps[index];
    const Found &found = each.found;
    const Release release = currentRelease(rows);
    const auto deletion = std::ranges::find(rows, HistoryRow::Kind::Deletion, &HistoryRow::kind);
    const bool wasDeletedSince = deletion != rows.end() && deletion->id >= found.release.number;
    if (each.action == NamespaceAction::Edit && wasDeletedSince && rows.front().kind == HistoryRow::Kind::Creation) {
        return takeBack(index, {found.key, {}},
                        QObject::tr("Someone else deleted it just before the write, which would have brought it back"));
    }
    if (each.action == NamespaceAction::Delete && wasDeletedSince) {
        const auto deleted = m_server.contentsOf(found.key, {&deletion->id, 1});
        if (deleted && deleted->front() != found.config.content)
            return takeBack(index, {found.key, Config{.content = deleted->front(), .details = found.config.details}},
                            QObject::tr("Someone else changed it just before the deletion"));
    }
    noteWritten(index, rows.empty() ? 0 : release.number);
    return {};
}

Result<Submission::Landing> Submission::write()
{
    std::vector<std::size_t> indexes;
    std::vector<ConfigWrite> writes;
    for (std::size_t i = 0; i < stepCount(); ++i) {
        const Step &each = m_steps[i];
        if (isWritten(i) || !each.needsWriting())
            continue;
        indexes.push_back(i);
        std::optional<Config> &config = writes.emplace_back(ConfigWrite{each.found.key, {}}).config;
        if (each.action == NamespaceAction::Delete)
            continue;
        config = each.found.config;
        config->content = each.text;
        if (each.action == NamespaceAction::Create)
            config->details["type"] = typeOf(each.info);
    }
    const std::vector<Result<>> results = m_server.write(writes);
    std::optional<std::pair<std::size_t, Error>> failure;
    std::vector<std::size_t> landed;
    std::vector<ConfigKey> keys;
    for (std::size_t i = 0; i < results.size(); ++i) {
        m_directory.forget(m_steps[indexes[i]].info.id);
        if (results[i] || hasLanded(indexes[i], results[i].error())) {
            landed.push_back(indexes[i]);
            keys.push_back(writes[i].key);
        } else if (!failure && results[i].error().kind != ErrorKind::Conflict) {
            failure = {indexes[i], results[i].error()};
        }
    }
    // They are written whether or not their history can be read.
    const auto histories = m_server.recentHistory(keys);
    for (std::size_t i = 0; i < landed.size(); ++i) {
        if (const Result<> sound = verify(landed[i], histories ? (*histories)[i] : std::span<const HistoryRow>());
            !sound && !failure)
            failure = {landed[i], sound.error()};
    }
    if (failure)
        return abandon(failure->first, failure->second);
    return landed.size() == writes.size() ? Landing::Landed : Landing::Overtaken;
}

} // namespace leto::nacos
