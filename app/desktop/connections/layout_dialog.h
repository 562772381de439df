#pragma once

#include "app/desktop/connections/connection.h"
#include "app/desktop/look/form_dialog.h"
#include "core/client/foreign/file_listing.h"

namespace leto {

class LayoutBox;
class TextTable;

/// Shows the address that each file of a repository or of Nacos has, and lets the user try other layouts.
class LayoutDialog : public FormDialog {
    Q_OBJECT

public:
    /// `then` gets the connection with the chosen layout in its location.
    LayoutDialog(Backend &backend, ConnectionSpec connection, const QString &actionText,
                 std::function<void(const ConnectionSpec &)> then, QWidget *parent);

private:
    void ask(const request::ListFiles &request);
    void showListing(const Result<FileListing> &listing);
    void proceed();

    Backend &m_backend;
    const ConnectionSpec m_connection;
    const std::function<void(const ConnectionSpec &)> m_then;
    LayoutBox *m_layout;
    QLineEdit *m_folder;
    TextTable *m_mapping;
    QLabel *m_summary;
    /// What the connection has without this dialog.
    std::optional<std::pair<std::string, std::string>> m_proposed;
    int m_asked = 0;
};

} // namespace leto
