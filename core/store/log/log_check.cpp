#include "core/store/log/log_check.h"

#include "core/document/document.h"
#include "core/store/log/codec.h"
#include "core/store/log/log_bytes.h"
#include "core/store/log/log_replay.h"
#include "core/store/tables/tables.h"

#include <algorithm>
#include <set>

namespace leto::store {
namespace {

bool sameRows(const Snapshot &a, const Snapshot &b)
{
    for (const Row &row : a) {
        const StampPtr other = b.stampOf(row.item->key);
        if (!row.stamp || !other || *row.stamp != *other)
            return false;
    }
    return a == b;
}

/// One secret can be sealed in ways that only the private key can compare.
bool isBaseOf(const Entry &entry, const ItemPtr &item)
{
    return sameItem(entry.base, item) || (entry.base && item && entry.base->isSecret() && item->isSecret());
}

class LogChecker {
public:
    LogChecker(Database &database, const NamespaceInfo &info, CheckReport &report)
        : m_database(database), m_info(info), m_report(report), m_replay(LogReplay(info, {}))
    {
    }

    Result<std::optional<Snapshot>> run()
    {
        LETO_TRY(checkpoints,
                 m_database.select("SELECT number FROM checkpoints WHERE namespace_id = ?", {m_info.id},
                                   std::mem_fn(&SqlRow::number)));
        m_checkpoints.insert(checkpoints.begin(), checkpoints.end());
        LETO_CHECK(
            m_database.visit("SELECT number, author, time, creates, updates, deletes, checksum, entries FROM releases "
                             "WHERE namespace_id = ? ORDER BY number",
                             {m_info.id}, [this](SqlRow &row) { return replay(row); }));
        if (m_last > m_info.release) {
            note(QObject::tr("the log goes on to release %1, but the catalog ends at %2"), m_last, m_info.release);
            m_replay.reset();
        }
        expectNext(m_info.release + 1);
        if (m_replay)
            compareItemCount(m_replay->position().items);
        for (const ReleaseNumber number : m_checkpoints)
            note(QObject::tr("the checkpoint at release %1 has no release"), number);
        return m_replay ? std::optional(m_replay->position().items) : std::nullopt;
    }

private:
    template<typename... Arguments>
    void note(const QString &pattern, const Arguments &...arguments)
    {
        const QString place = m_info.deleted ? QObject::tr("%1 (deleted): %2") : QObject::tr("%1: %2");
        m_report.damages.push_back(toUtf8(fill(place, m_info.address.toString(), fill(pattern, arguments...))));
    }

    void expectNext(ReleaseNumber number)
    {
        if (number <= m_last + 1)
            return;
        if (number == m_last + 2)
            note(QObject::tr("release %1 is missing"), m_last + 1);
        else
            note(QObject::tr("releases %1 to %2 are missing"), m_last + 1, number - 1);
        m_replay.reset();
    }

    Result<bool> replay(SqlRow &row)
    {
        const Release release{.number = row.number(),
                              .author = row.text(),
                              .time = row.time(),
                              .counts = {row.count(), row.count(), row.count()}};
        expectNext(release.number);
        m_last = release.number;
        ++m_report.releases;
        StoredBytes stored(row);
        LETO_CHECK(stored.gather(m_database, {tables::Releases, m_info.id, m_last}));
        const auto logged = stored.decode(codec::decodeRelease);
        if (!logged) {
            note(QObject::tr("release %1 does not match its checksum"), m_last);
            m_replay.reset();
        } else if (!fitsCounts(*logged, release.counts)) {
            note(QObject::tr("release %1 has other entries than it counts"), m_last);
        }
        if (m_replay)
            follow(release, *logged);
        if (m_checkpoints.erase(m_last) != 0)
            LETO_CHECK(compareCheckpoint());
        return true;
    }

    /// A document's counts are of what was reviewed, of which only the keys are stored.
    bool fitsCounts(const LoggedRelease &logged, const EntryCounts &counts) const
    {
        if (!m_info.documentKind())
            return countEntries(logged.entries) == counts;
        return !logged.keys || logged.keys->entries.size() + logged.keys->large.size() <= counts.total();
    }

    void follow(const Release &release, const LoggedRelease &logged)
    {
        const auto noteMisfit = [this](std::string_view key) {
            note(QObject::tr("release %1 does not follow from the one before it, at the key %2"), m_last,
                 inQuotes(key));
        };
        const auto misfit = std::ranges::find_if(logged.entries, [this](const Entry &entry) {
            return !isBaseOf(entry, m_replay->position().items.find(entry.key()));
        });
        if (misfit != logged.entries.end())
            noteMisfit(misfit->key());
        if (!m_replay->apply(release, logged, 0)) {
            noteMisfit(DocumentKey);
            m_replay.reset();
        }
    }

    Result<> compareCheckpoint()
    {
        ++m_report.checkpoints;
        LETO_TRY(stored,
                 m_database.selectOne("SELECT checksum, items FROM checkpoints WHERE namespace_id = ? AND number = ?",
                                      {m_info.id, m_last}, [](SqlRow &row) { return StoredBytes(row); }));
        if (stored)
            LETO_CHECK(stored->gather(m_database, {tables::Checkpoints, m_info.id, m_last}));
        const std::optional<Checkpoint> checkpoint = stored ? stored->decode(codec::decodeCheckpoint) : std::nullopt;
        if (!checkpoint)
            note(QObject::tr("the checkpoint at release %1 does not match its checksum"), m_last);
        else if (!m_replay)
            m_replay.emplace(m_info, LogPosition{.items = checkpoint->items, .keyStamps = checkpoint->keyStamps});
        else if (!sameRows(checkpoint->items, m_replay->position().items))
            note(QObject::tr("the checkpoint at release %1 differs from the log"), m_last);
        return {};
    }

    void compareItemCount(const Snapshot &items)
    {
        const std::size_t count = keysOf(m_info.documentKind(), items).size();
        // A text that had no keys when it was counted may be one that a later Leto can read.
        if (m_info.itemCount != count && m_info.itemCount != items.size())
            note(QObject::tr("the catalog counts %1 items, but the log gives %2"), m_info.itemCount, count);
    }

    Database &m_database;
    const NamespaceInfo &m_info;
    CheckReport &m_report;
    /// Those not yet met.
    std::set<ReleaseNumber> m_checkpoints;
    ReleaseNumber m_last = 0;
    /// Unknown from a damaged release to the next sound checkpoint.
    std::optional<LogReplay> m_replay;
};

} // namespace

Result<std::optional<Snapshot>> checkLog(Database &database, const NamespaceInfo &info, CheckReport &report)
{
    ++report.namespaces;
    return LogChecker(database, info, report).run();
}

Result<> checkTables(Database &database, CheckReport &report)
{
    const auto noteEach = [&](std::string_view sql, const QString &pattern) {
        return database.visit(sql, {}, [&](SqlRow &row) {
            report.damages.push_back(toUtf8(fill(pattern, printable(row.text()))));
            return true;
        });
    };
    if (database.dialect() == SqlDialect::Sqlite)
        LETO_CHECK(noteEach("SELECT * FROM pragma_integrity_check WHERE integrity_check <> 'ok'",
                            QObject::tr("The store's file: %1")));
    constexpr std::size_t MostRowsNamed = 20;
    for (const Table *table : tables::all()) {
        LETO_TRY(keys, table->findDamagedRows(database));
        const std::string_view name = table->layout().name;
        for (const QString &key : std::span(keys).first(std::min(keys.size(), MostRowsNamed)))
            report.damages.push_back(
                toUtf8(fill(QObject::tr("The table %1: the row (%2) does not match its checksum"), name, key)));
        if (keys.size() > MostRowsNamed)
            report.damages.push_back(toUtf8(fill(QObject::tr("The table %1: %2 more rows do not match their checksums"),
                                                 name, keys.size() - MostRowsNamed)));
    }
    LETO_CHECK(noteEach(
        "SELECT namespace_id FROM releases UNION SELECT namespace_id FROM checkpoints EXCEPT SELECT id FROM namespaces",
        QObject::tr("The catalog lacks the namespace with the id %1, which has a log")));
    LETO_CHECK(noteEach("SELECT id FROM namespaces WHERE revision > (SELECT max(revision) FROM store)",
                        QObject::tr("The namespace with the id %1 has a revision beyond the store's")));
    return database.visit("SELECT id, outcomes FROM changes", {}, [&](SqlRow &row) {
        if (const std::string id = row.text(); !codec::decodeOutcomes(row.text()))
            report.damages.push_back(
                toUtf8(fill(QObject::tr("The receipt of the change %1 cannot be read"), printable(id))));
        return true;
    });
}

} // namespace leto::store
