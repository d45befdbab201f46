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

;;;; Starting the server

(defclass opengdd-server (eglot-lsp-server) ()
  :documentation "A connection to opengdd-lsp.")

(defun opengdd--decode-path (path)
  "Return PATH, which Eglot took from a URI, as text.
Eglot leaves it as UTF-8 bytes.  Under a folder with a non-ASCII name,
findings and edits then miss their buffers.  Other servers' paths are
left as they are."
  (if (cl-typep (eglot-current-server) 'opengdd-server)
      (decode-coding-string path 'utf-8)
    path))

(advice-add (if (fboundp 'eglot-uri-to-path) 'eglot-uri-to-path 'eglot--uri-to-path)
            :filter-return #'opengdd--decode-path)

(defun opengdd--start ()
  "Connect this buffer to its package's server, or say why that fails."
  (let ((program (car opengdd-server-command)))
    (if (executable-find program t)
        (eglot-ensure)
      (message "OpenGDD: %s was not found.  %s" program
               "Install opengdd-lsp on your PATH, or set opengdd-server-command"))))

;;;###autoload
(define-minor-mode opengdd-mode
  "Check this file of an OpenGDD package as you type."
  :lighter " OpenGDD"
  (kill-local-variable 'eglot-server-programs)
  (remove-hook 'project-find-functions #'opengdd--project t)
  (when opengdd-mode
    (setq-local eglot-server-programs
                `((,(cl-adjoin major-mode opengdd-major-modes)
                   opengdd-server ,@opengdd-server-command)))
    (add-hook 'project-find-functions #'opengdd--project nil t)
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
