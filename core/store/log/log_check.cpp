#include "core/store/log/log_check.h"

#include "core/model/change/digest.h"
#include "core/store/log/codec.h"

#include <algorithm>
#include <set>

namespace leto::store {
namespace {

bool sameStamps(const Snapshot &a, const Snapshot &b)
{
    for (const Row &row : a) {
        const StampPtr other = b.stampOf(row.item->key);
        if (!row.stamp || !other || *row.stamp != *other)
            return false;
    }
    return true;
}

/// One secret can be sealed in ways that only the private key can compare.
bool isBaseOf(const Entry &entry, const ItemPtr &item)
{
    return sameItem(entry.base, item) || (entry.base && item && entry.base->isSecret() && item->isSecret());
}

/// Reads the columns "checksum, blob".
template<typename T>
std::optional<T> decodeIfSound(SqlRow &row, std::optional<T> (*decode)(std::string_view))
{
    const std::string checksum = row.text();
    const std::string bytes = row.text();
    return digest(bytes) == checksum ? decode(bytes) : std::nullopt;
}

class LogChecker {
public:
    LogChecker(Database &database, const NamespaceInfo &info, CheckReport &report)
        : m_database(database), m_info(info), m_report(report)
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
            m_items.reset();
        }
        expectNext(m_info.release + 1);
        if (m_items && m_items->size() != m_info.itemCount)
            note(QObject::tr("the catalog counts %1 items, but the log gives %2"), m_info.itemCount, m_items->size());
        for (const ReleaseNumber number : m_checkpoints)
            note(QObject::tr("the checkpoint at release %1 has no release"), number);
        return std::move(m_items);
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
        m_items.reset();
    }

    Result<bool> replay(SqlRow &row)
    {
        const auto stamp = std::make_shared<const Stamp>(Stamp{row.number(), row.text(), row.time()});
        const EntryCounts counts{row.count(), row.count(), row.count()};
        expectNext(stamp->release);
        m_last = stamp->release;
        ++m_report.releases;
        const auto entries = decodeIfSound(row, codec::decodeEntries);
        if (!entries) {
            note(QObject::tr("release %1 does not match its checksum"), m_last);
            m_items.reset();
        } else if (countEntries(*entries) != counts) {
            note(QObject::tr("release %1 has other entries than it counts"), m_last);
        }
        if (m_items) {
            const auto misfit = std::ranges::find_if(
                *entries, [this](const Entry &entry) { return !isBaseOf(entry, m_items->find(entry.key())); });
            if (misfit != entries->end())
                note(QObject::tr("release %1 does not follow from the one before it, at the key %2"), m_last,
                     inQuotes(misfit->key()));
            m_items->apply(*entries, stamp);
        }
        if (m_checkpoints.erase(m_last) != 0)
            LETO_CHECK(compareCheckpoint());
        return true;
    }

    Result<> compareCheckpoint()
    {
        ++m_report.checkpoints;
        LETO_TRY(stored,
                 m_database.selectOne("SELECT checksum, items FROM checkpoints WHERE namespace_id = ? AND number = ?",
                                      {m_info.id, m_last},
                                      [](SqlRow &row) { return decodeIfSound(row, codec::decodeSnapshot); }));
        std::optional<Snapshot> items = stored.value_or(std::nullopt);
        if (!items)
            note(QObject::tr("the checkpoint at release %1 does not match its checksum"), m_last);
        else if (!m_items)
            m_items = std::move(items);
        else if (*items != *m_items || !sameStamps(*items, *m_items))
            note(QObject::tr("the checkpoint at release %1 differs from the log"), m_last);
        return {};
    }

    Database &m_database;
    const NamespaceInfo &m_info;
    CheckReport &m_report;
    /// Those not yet met.
    std::set<ReleaseNumber> m_checkpoints;
    ReleaseNumber m_last = 0;
    /// Unknown from a damaged release to the next sound checkpoint.
    std::optional<Snapshot> m_items = Snapshot();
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
