#include "core/store/database.h"

namespace leto {

SqlValue::SqlValue(std::string_view bytes) : variant(QByteArray(bytes.empty() ? "" : bytes.data(), std::ssize(bytes)))
{
}

SqlValue SqlValue::ofCell(const QVariant &cell)
{
    SqlValue value;
    value.variant = cell;
    return value;
}

Result<> Database::executeWith(std::string_view sql, std::span<const SqlValue> values)
{
    return runUnlessFailed(sql, values, Rows::None, [](SqlRow &) { return true; });
}

Result<> Database::visit(std::string_view sql, SqlValues values, const Visitor &visitor)
{
    return runUnlessFailed(sql, values, Rows::AsNeeded, visitor);
}

Result<> Database::visitAll(std::string_view sql, SqlValues values, const Visitor &visitor)
{
    return runUnlessFailed(sql, values, Rows::All, visitor);
}

Result<std::int64_t> Database::selectNumber(std::string_view sql, SqlValues values)
{
    LETO_TRY(number, selectOne(sql, values, [](SqlRow &row) { return row.number(); }));
    return number.value_or(0);
}

Result<> Database::runUnlessFailed(std::string_view sql, std::span<const SqlValue> values, Rows rows,
                                   const Visitor &visitor)
{
    // The engine may have rolled back by itself, and a later statement would then be committed alone.
    LETO_CHECK(soundness());
    m_writeCount += mayWrite(sql) ? 1 : 0;
    return run(sql, values, rows, visitor);
}

Result<> Database::rollBackToSavepoint()
{
    LETO_CHECK(execute("ROLLBACK TO SAVEPOINT attempt"));
    return releaseSavepoint();
}

Result<> Database::begin(bool writes)
{
    LETO_CHECK(runBegin(writes));
    m_inTransaction = true;
    return {};
}

Result<> Database::commit()
{
    Result<> committed = m_failure ? soundness() : runCommit();
    if (!committed)
        rollback();
    m_inTransaction = false;
    return committed;
}

void Database::rollback()
{
    m_inTransaction = false;
    m_failure.reset();
    runRollback();
}

Result<> Database::soundness() const
{
    return m_failure ? Failure(*m_failure) : Result<>();
}

Failure Database::noteFailure(Failure failure)
{
    if (m_inTransaction && !m_failure)
        m_failure = failure.value();
    return failure;
}

} // namespace leto
