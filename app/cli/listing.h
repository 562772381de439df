#pragma once

#include "app/cli/command.h"
#include "app/cli/table.h"
#include "core/wire/encode.h"

namespace leto::cli {

/// Prints records as a table or, with --json, as the API gives them.
template<typename Record, typename Cells>
Status printListing(Session &session, const std::vector<Record> &records, const QStringList &titles,
                    const QString &ifNone, Cells cellsOf)
{
    if (session.options.json) {
        JsonWriter json = session.beginJson();
        wire::encode(json, records);
        session.print(json);
    } else if (records.empty()) {
        session.notice(ifNone);
    } else {
        Table table = Table::listing(session.out, titles);
        for (const Record &record : records)
            table.add(cellsOf(record));
        table.print(session.out);
    }
    return Status::Done;
}

} // namespace leto::cli
