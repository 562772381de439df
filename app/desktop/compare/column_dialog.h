#pragma once

#include "app/desktop/compare/compare_sheet.h"
#include "app/desktop/look/form_dialog.h"

class QComboBox;
class QLineEdit;
class QSpinBox;

namespace leto {

/// Asks where a column comes from, and reads it before it joins the sheet.
class ColumnDialog : public FormDialog {
    Q_OBJECT

public:
    /// The fields start out as in `suggestion`. With `replaced`, the new column takes that one's place.
    ColumnDialog(CompareSheet &sheet, const ColumnSpec &suggestion, ColumnPtr replaced, QWidget *parent);

private:
    void proceed();
    ColumnKind kind() const;
    void offerConnections();
    void showFields();
    void offerReleases();
    Result<ColumnSpec> spec() const;
    void followColumn();

    CompareSheet &m_sheet;
    const ColumnPtr m_replaced;
    ColumnPtr m_column;
    QComboBox *m_kind;
    QComboBox *m_saved;
    QComboBox *m_address;
    QSpinBox *m_release;
    QLineEdit *m_time = nullptr;
    QLineEdit *m_branch = nullptr;
    QWidget *m_locationRow;
    QLineEdit *m_location;
    QLineEdit *m_token;
};

} // namespace leto
