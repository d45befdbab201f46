;;; opengdd.el --- Eglot client for OpenGDD game design packages  -*- lexical-binding: t; -*-

;; Author: The opengdd-lsp contributors
;; Version: 0.1.0
;; Package-Requires: ((emacs "28.1") (eglot "1.9"))
;; Keywords: games, languages
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Starts opengdd-lsp, through Eglot, for the Markdown and JSON files of an
;; OpenGDD package:
;;
;;   (require 'opengdd)
;;   (global-opengdd-mode)
;;
;; In those buffers the package's folder is the project.  Everything is set
;; per buffer, so other files keep their own project and language server.
;;
;; The server's settings go in `eglot-workspace-configuration':
;;
;;   (setq-default eglot-workspace-configuration '(:opengdd (:reviewHints t)))

;;; Code:

(require 'cl-lib)
(require 'delsel)
(require 'eglot)
(require 'project)

(defgroup opengdd nil
  "The language server for OpenGDD game design packages."
  :group 'languages)

(defcustom opengdd-server-command '("opengdd-lsp" "--stdio")
  "The server's program, followed by its arguments."
  :type '(repeat string)
  :risky t)

(defcustom opengdd-major-modes
  '( markdown-mode gfm-mode markdown-ts-mode text-mode
     js-json-mode json-mode json-ts-mode jsonian-mode js-mode js2-mode)
  "The major modes in which Markdown and JSON files may open.
Eglot shares a server only among the modes it was started for."
  :type '(repeat symbol))

;;;; Finding the package

(defun opengdd--manifest-p (file)
  "Return non-nil if FILE is the manifest of a package.
The member is searched for as text, so a syntax error does not hide it."
  (and (file-regular-p file)
       (file-readable-p file)
       (with-temp-buffer
         (insert-file-contents file)
         (re-search-forward "\"opengdd\"[ \t\r\n]*:" nil t))))

(defun opengdd--package-p (folder)
  "Return non-nil if FOLDER is a package, by the server's own rule."
  (or (opengdd--manifest-p (expand-file-name "manifest.json" folder))
      (and (file-regular-p (expand-file-name "tuning.json" folder))
           (directory-files folder nil "\\`[0-9][0-9]-.+\\.md\\'" t))))

(defun opengdd--project (folder)
  "Return the innermost package around FOLDER as a project, or nil."
  (when-let* ((root (locate-dominating-file folder #'opengdd--package-p)))
    (cons 'opengdd (expand-file-name root))))

(cl-defmethod project-root ((project (head opengdd)))
  "Return the folder of the package PROJECT."
  (cdr project))

;;;; Mending Eglot

(defalias 'opengdd--uri-to-path
  (if (fboundp 'eglot-uri-to-path) 'eglot-uri-to-path 'eglot--uri-to-path))

(defalias 'opengdd--path-to-uri
  (if (fboundp 'eglot-path-to-uri) 'eglot-path-to-uri 'eglot--path-to-uri))

(defalias 'opengdd--range-region
  (if (fboundp 'eglot-range-region) 'eglot-range-region 'eglot--range-region))

(defclass opengdd-server (eglot-lsp-server)
  ((drafts :initform nil :documentation "The URIs last said to have unsaved changes."))
  :documentation "A connection to opengdd-lsp.")

(defun opengdd--served-p ()
  "Return non-nil if this buffer's server is opengdd-lsp."
  (cl-typep (eglot-current-server) 'opengdd-server))

(defun opengdd--decode-path (path)
  "Return PATH, which Eglot took from a URI, as text.
Eglot leaves it as UTF-8 bytes.  Under a folder with a non-ASCII name,
findings and edits then miss their buffers.  Other servers' paths are
left as they are."
  (if (opengdd--served-p) (decode-coding-string path 'utf-8) path))

(advice-add (symbol-function 'opengdd--uri-to-path) :filter-return #'opengdd--decode-path)

(defun opengdd--with-plain-newlines (data)
  "Return the JSON value DATA, with a newline for each CRLF in its strings."
  (cond ((stringp data) (string-replace "\r\n" "\n" data))
        ((vectorp data) (vconcat (mapcar #'opengdd--with-plain-newlines data)))
        ((consp data) (mapcar #'opengdd--with-plain-newlines data))
        (t data)))

(defun opengdd--decode-line-endings (arguments)
  "Return ARGUMENTS, which hold a workspace edit, fit for buffers.
An edit to an unopened file has that file's line endings.  A buffer has
newlines, and saving it would add a second carriage return."
  (if (opengdd--served-p) (opengdd--with-plain-newlines arguments) arguments))

(advice-add 'eglot--apply-workspace-edit :filter-args #'opengdd--decode-line-endings)

(cl-defmethod eglot-client-capabilities ((_server opengdd-server))
  "Add the requests that this file handles to Eglot's own."
  (let ((capabilities (copy-tree (cl-call-next-method))))
    (setf (cl-getf (cl-getf capabilities :workspace) :inlayHint) '(:refreshSupport t)
          (cl-getf (cl-getf capabilities :window) :showDocument) '(:support t))
    capabilities))

(cl-defmethod eglot-handle-request
  ((server opengdd-server) (_method (eql workspace/inlayHint/refresh)) &rest _)
  "Ask SERVER for the inline values again.
Eglot asks only where a buffer's own text has changed."
  (dolist (buffer (eglot--managed-buffers server))
    (with-current-buffer buffer
      (when (and (bound-and-true-p eglot-inlay-hints-mode) (fboundp 'eglot--update-hints-1))
        (save-restriction
          (widen)
          (eglot--update-hints-1 (point-min) (point-max)))))))

(defun opengdd--type-over-region ()
  "Let this one command replace the region, as `delete-selection-mode' does."
  (remove-hook 'pre-command-hook #'opengdd--type-over-region t)
  (let ((delete-selection-mode t))
    (delete-selection-pre-hook)))

(defun opengdd--select (file range)
  "Show FILE, with the LSP RANGE as a region to type over."
  (pop-to-buffer (find-file-noselect file))
  (pcase-let ((`(,start . ,end) (opengdd--range-region range)))
    ;; As after a shifted motion, the next plain motion drops the region.
    (unless (eq (car-safe transient-mark-mode) 'only)
      (setq-local transient-mark-mode (cons 'only transient-mark-mode)))
    (push-mark end t t)
    (goto-char start))
  (add-hook 'pre-command-hook #'opengdd--type-over-region nil t))

(cl-defmethod eglot-handle-request
  ((_server opengdd-server) (_method (eql window/showDocument))
   &key uri selection &allow-other-keys)
  "Select the SELECTION in URI, which a fix has left to type over.
Eglot does not, if the file is new and has yet to be saved."
  ;; Later, because a request is handled in a buffer of its own.
  (run-with-timer 0 nil #'opengdd--select (opengdd--uri-to-path uri) selection)
  '(:success t))

;;;; Tables

(defvar-local opengdd--table nil
  "The server, the package's URI and the name of this buffer's table.")

(defvar opengdd-table-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map (kbd "RET") #'opengdd-table-visit)
    map))

(define-derived-mode opengdd-table-mode special-mode "OpenGDD table"
  "Shows a collection, or the numbers.
\\{opengdd-table-mode-map}"
  (setq-local truncate-lines t
              revert-buffer-function #'opengdd--draw-table))

(defun opengdd--ask-table (method &rest params)
  "Ask METHOD, with PARAMS, about this buffer's table.
A refusal is a `user-error'."
  (pcase-let ((`(,server ,uri ,name) opengdd--table))
    (dolist (buffer (eglot--managed-buffers server))
      (with-current-buffer buffer (eglot--signal-textDocument/didChange)))
    (condition-case refusal
        (or (jsonrpc-request server method `(:textDocument (:uri ,uri) :table ,name ,@params))
            (user-error "The package is gone"))
      (jsonrpc-error (user-error "%s" (alist-get 'jsonrpc-error-message (cdr refusal)))))))

(defun opengdd--draw-table (&rest _)
  "Fill this buffer with its table, and keep point on its line."
  (let ((text (plist-get (opengdd--ask-table :opengdd/exportTable :format "text") :text))
        (line (line-number-at-pos))
        (inhibit-read-only t))
    (erase-buffer)
    (save-excursion (insert text))
    (forward-line (1- line))))

(defun opengdd--first-word (position)
  "Return the first word of the line at POSITION."
  (save-excursion
    (goto-char position)
    (or (car (split-string (thing-at-point 'line t))) "")))

(defun opengdd-table-visit ()
  "Open the file of the row at point."
  (interactive nil opengdd-table-mode)
  (let* ((cell (opengdd--ask-table :opengdd/tableCell
                                   :row (opengdd--first-word (point))
                                   :column (opengdd--first-word (point-min))))
         (location (plist-get cell :location))
         (file (decode-coding-string (opengdd--uri-to-path (plist-get location :uri)) 'utf-8)))
    (pop-to-buffer (find-file-noselect file))
    (goto-char (car (opengdd--range-region (plist-get location :range))))))

(defun opengdd--tables-at-point ()
  "Ask the server for this package's tables, and the cell at point."
  (unless (opengdd--served-p)
    (user-error "Open a file of an OpenGDD package first"))
  (eglot--signal-textDocument/didChange)
  (jsonrpc-request (eglot-current-server) :opengdd/tables (eglot--TextDocumentPositionParams)))

;;;###autoload
(defun opengdd-show-table (name)
  "Show the collection NAME as a table, or with \"tuning\" the numbers.
The default is the table of the name at point, or of this file."
  (interactive
   (let* ((found (opengdd--tables-at-point))
          (default (plist-get (plist-get found :at) :table)))
     (list (completing-read (format-prompt "Table" default)
                            (append (plist-get found :tables) nil) nil t nil nil default))))
  (let* ((uri (plist-get (opengdd--tables-at-point) :uri))
         (table (list (eglot-current-server) uri name)))
    (pop-to-buffer (format "*OpenGDD: %s*" name))
    (opengdd-table-mode)
    (setq opengdd--table table)
    (opengdd--draw-table)))

;;;; Following the disk

(defvar opengdd-mode)

(defvar opengdd--disk-timer nil
  "Runs while any buffer is in `opengdd-mode'.")

(defun opengdd--tell-drafts (server buffers)
  "Tell SERVER which of BUFFERS are modified.
Only those count when they have no file."
  (let ((uris (vconcat (mapcar (lambda (buffer) (opengdd--path-to-uri (buffer-file-name buffer)))
                               (seq-filter #'buffer-modified-p buffers)))))
    (unless (equal uris (slot-value server 'drafts))
      (setf (slot-value server 'drafts) uris)
      (jsonrpc-notify server :opengdd/drafts `(:uris ,uris)))))

(defun opengdd--follow-disk ()
  "Revert each unmodified buffer of a package whose file has changed.
A buffer wins over its file, so a stale one would be checked with its
old numbers.  Auto Revert mode can take five seconds to notice."
  (let ((buffers (seq-filter (lambda (buffer)
                               (and (buffer-local-value 'opengdd-mode buffer) (buffer-file-name buffer)))
                             (buffer-list))))
    (unless buffers
      (cancel-timer opengdd--disk-timer)
      (setq opengdd--disk-timer nil))
    (dolist (buffer buffers)
      (with-current-buffer buffer
        (when (and (not (file-remote-p buffer-file-name)) (funcall buffer-stale-function t))
          (revert-buffer :ignore-auto :no-confirm :preserve-modes))))
    (pcase-dolist (`(,server . ,served)
                   (seq-group-by (lambda (buffer) (with-current-buffer buffer (eglot-current-server)))
                                 buffers))
      (when (and (cl-typep server 'opengdd-server) (jsonrpc-running-p server))
        (opengdd--tell-drafts server served)))))

;;;; Starting the server

(defun opengdd--start ()
  "Connect this buffer to its package's server, or say why that fails."
  (let ((program (car opengdd-server-command)))
    (if (executable-find program t)
        (eglot-ensure)
      (message "OpenGDD: %s was not found.  %s" program
               "Install opengdd-lsp on your PATH, or set opengdd-server-command"))))

(defvar opengdd-mode-map
  (let ((map (make-sparse-keymap)))
    ;; Before Emacs 30, Text mode gives this key to Ispell.
    (define-key map (kbd "C-M-i") #'completion-at-point)
    map))

;;;###autoload
(define-minor-mode opengdd-mode
  "Check this file of an OpenGDD package as you type.
While it has no unsaved changes, the buffer follows its file, so that
the numbers of an import or a checkout are the ones that are checked."
  :lighter " OpenGDD"
  (kill-local-variable 'eglot-server-programs)
  (remove-hook 'project-find-functions #'opengdd--project t)
  (when opengdd-mode
    (setq-local eglot-server-programs
                `((,(cl-adjoin major-mode opengdd-major-modes)
                   opengdd-server ,@opengdd-server-command)))
    (add-hook 'project-find-functions #'opengdd--project nil t)
    (unless opengdd--disk-timer
      (setq opengdd--disk-timer (run-with-timer 0.5 0.5 #'opengdd--follow-disk)))
    (opengdd--start)))

(defun opengdd--package-file-p ()
  "Return non-nil if this buffer visits Markdown or JSON in a package."
  (and buffer-file-name
       (member (file-name-extension buffer-file-name) '("md" "json"))
       (opengdd--project (file-name-directory buffer-file-name))))

(defun opengdd--enable-in-package ()
  "Turn on `opengdd-mode' if this buffer is a package's."
  (when (and (not opengdd-mode)
             (not (eq major-mode 'fundamental-mode))
             (opengdd--package-file-p))
    (opengdd-mode)))

(defun opengdd--fall-back-on-text-mode ()
  "Give a chapter a major mode if no Markdown mode is installed.
Eglot serves no buffer that is in `fundamental-mode'."
  (when (and (eq major-mode 'fundamental-mode) (opengdd--package-file-p))
    (text-mode)))

;;;###autoload
(define-globalized-minor-mode global-opengdd-mode opengdd-mode
  opengdd--enable-in-package
  :group 'opengdd
  (if global-opengdd-mode
      (add-hook 'find-file-hook #'opengdd--fall-back-on-text-mode)
    (remove-hook 'find-file-hook #'opengdd--fall-back-on-text-mode)))

(provide 'opengdd)
;;; opengdd.el ends here
