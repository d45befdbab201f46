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
;; The commands are under `C-c =': `opengdd-show-table' edits a collection as
;; text, `opengdd-balance' moves the numbers, and `opengdd-answer' shows the
;; design under a preset.
;;
;; The server's settings go in `eglot-workspace-configuration':
;;
;;   (setq-default eglot-workspace-configuration '(:opengdd (:reviewHints t)))

;;; Code:

(require 'cl-lib)
(require 'eglot)
(require 'opengdd-files)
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

;;;; Inline values

(defun opengdd--draw-inline-values (hints)
  "Show the LSP inlay HINTS in this buffer, in place of the earlier ones."
  (save-restriction
    (widen)
    (remove-overlays nil nil 'opengdd-value t)
    (seq-mapn (lambda (hint position)
                (let ((overlay (make-overlay (max (point-min) (1- position)) position nil t)))
                  (overlay-put overlay 'opengdd-value t)
                  (overlay-put overlay 'evaporate t)
                  (overlay-put overlay 'after-string
                               (propertize (concat " " (plist-get hint :label)) 'face 'opengdd-faint 'cursor 1))))
              hints (opengdd--positions (mapcar (lambda (hint) (plist-get hint :position)) hints)))))

(defun opengdd--follow-in-file ()
  "Ask for this file's inline values.  See `opengdd--follower'.
Eglot 1.9 shows none, and later ones miss a change in another file."
  (let ((tick (buffer-chars-modified-tick)))
    `(:textDocument/inlayHint
      (:range (:start (:line 0 :character 0) :end (:line ,(1+ (buffer-size)) :character 0)))
      ,(lambda (hints _refusal)
         (if (= tick (buffer-chars-modified-tick))
             (opengdd--draw-inline-values hints)
           (setq opengdd--behind t))))))

;;;; Following the disk

(defvar opengdd-mode)

(defvar opengdd--disk-timer nil
  "Runs while any buffer is in `opengdd-mode'.")

(defun opengdd--tell-drafts (server buffers)
  "Tell SERVER which of BUFFERS are modified.
Only those count when they have no file."
  (let ((uris (vconcat (mapcar (lambda (buffer) (opengdd--uri (buffer-file-name buffer)))
                               (seq-filter #'buffer-modified-p buffers)))))
    (unless (or opengdd--is-asking (equal uris (slot-value server 'drafts)))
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

(defun opengdd--note-server ()
  "Note this buffer's server, which Eglot has just connected or dropped."
  (if (not (and (eglot-managed-p) (cl-typep (eglot-current-server) 'opengdd-server)))
      (opengdd--draw-inline-values nil)
    (puthash opengdd--root (eglot-current-server) opengdd--servers)
    (setf (slot-value (eglot-current-server) 'root) opengdd--root)
    (setq opengdd--behind t)
    (run-with-timer 0 nil #'opengdd--catch-up-on-screen)))

(defun opengdd-rename ()
  "Rename the name at point everywhere, and move its file or folder."
  (interactive nil opengdd-mode)
  (opengdd--with-plain-refusals (call-interactively #'eglot-rename)))

(defvar opengdd-mode-map
  ;; Before Emacs 30, Text mode gives C-M-i to Ispell.
  (opengdd--keymap nil "C-M-i" #'completion-at-point "C-c =" opengdd-command-map
                   "<remap> <eglot-rename>" #'opengdd-rename))

(defun opengdd--lighter ()
  "Return the lighter of `opengdd-mode', with the chosen answers."
  (let ((preset (string-replace "%" "%%" (opengdd-preset))))
    (if (string-empty-p preset) " OpenGDD" (format " OpenGDD[%s]" preset))))

;;;###autoload
(define-minor-mode opengdd-mode
  "Check this file of an OpenGDD package as you type.
While it has no unsaved changes, the buffer follows its file, so that
the numbers of an import or a checkout are the ones that are checked.

\\{opengdd-mode-map}"
  :lighter (:eval (opengdd--lighter))
  (mapc #'kill-local-variable '(eglot-server-programs eglot-ignored-server-capabilities opengdd--follower))
  (opengdd--draw-inline-values nil)
  (remove-hook 'project-find-functions #'opengdd--project t)
  (when opengdd-mode
    (setq-local eglot-server-programs
                `((,(cl-adjoin major-mode opengdd-major-modes)
                   opengdd-server ,@opengdd-server-command)))
    (add-hook 'project-find-functions #'opengdd--project nil t)
    (setq-local eglot-ignored-server-capabilities (cons :inlayHintProvider eglot-ignored-server-capabilities))
    (setq opengdd--root (directory-file-name (file-truename (or (cdr (opengdd--project default-directory)) "."))))
    (add-hook 'eglot-managed-mode-hook #'opengdd--note-server nil t)
    (opengdd--follow #'opengdd--follow-in-file)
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
