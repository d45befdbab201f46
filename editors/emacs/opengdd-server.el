;;; opengdd-server.el --- The connection to opengdd-lsp  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Asks the server of a buffer's package, and passes on its word that a design
;; has changed.  All that differs from Eglot is a method of `opengdd-server',
;; so no other server is affected.

;;; Code:

(require 'cl-lib)
(require 'eglot)
(require 'subr-x)
(require 'url-parse)
(require 'url-util)

(defclass opengdd-server (eglot-lsp-server)
  ((root :initform nil :documentation "The package's folder.")
   (answers :initform nil :documentation "The chosen answers, by package folder.")
   (drafts :initform nil :documentation "The URIs last said to have unsaved changes."))
  :documentation "A connection to opengdd-lsp.")

(defvar opengdd--servers (make-hash-table :test #'equal)
  "The latest server of each package, by its folder.")

(defvar-local opengdd--root nil
  "The true name of the folder of this file's or this view's package.")

(cl-defmethod eglot-client-capabilities ((_server opengdd-server))
  "Add what this package handles to Eglot's own capabilities."
  (let ((capabilities (copy-tree (cl-call-next-method))))
    (setf (cl-getf (cl-getf (cl-getf capabilities :workspace) :workspaceEdit) :resourceOperations)
          ["create" "rename" "delete"]
          (cl-getf (cl-getf capabilities :window) :showDocument) '(:support t)
          (cl-getf (cl-getf capabilities :general) :positionEncodings) ["utf-16"]
          ;; Eglot can neither move a file nor read an escaped accent in a URI.
          (cl-getf capabilities :experimental)
          '(:opengddPushedEdits t :opengddPlainUris t :opengddStatus t :opengddDataChanged t))
    capabilities))

;;;; Files and positions

(defalias 'opengdd--uri
  (if (fboundp 'eglot-path-to-uri) 'eglot-path-to-uri 'eglot--path-to-uri))

(defun opengdd--file (server uri)
  "Return the name of the file that SERVER means by URI."
  (let ((path (url-unhex-string (url-filename (url-generic-parse-url uri))))
        (remote (file-remote-p (or (slot-value server 'root) ""))))
    (concat remote (if (and (eq system-type 'windows-nt) (not remote)) (substring path 1) path))))

(defun opengdd--positions (positions)
  "Return the places in this buffer of the LSP POSITIONS, which are in order."
  (save-excursion
    (save-restriction
      (widen)
      (goto-char (point-min))
      (let ((line 0))
        (mapcar (lambda (position)
                  (forward-line (- (plist-get position :line) line))
                  (setq line (plist-get position :line))
                  (let ((units (plist-get position :character)))
                    (while (and (> units 0) (not (eolp)))
                      (cl-decf units (if (> (char-after) #xFFFF) 2 1))
                      (forward-char)))
                  (point))
                positions)))))

(defun opengdd--region (range)
  "Return the start and the end of the LSP RANGE, as a list."
  (opengdd--positions (list (plist-get range :start) (plist-get range :end))))

;;;; Asking

(defun opengdd--server ()
  "Return the server of this buffer's package, if one is running."
  (let ((server (gethash opengdd--root opengdd--servers)))
    (and server (jsonrpc-running-p server) server)))

(defun opengdd--package-buffers ()
  "Return the buffers of the files of this buffer's package."
  (let ((root opengdd--root))
    (seq-filter (lambda (buffer)
                  (and (buffer-file-name buffer) (equal (buffer-local-value 'opengdd--root buffer) root)))
                (buffer-list))))

(defun opengdd--prepare (params)
  "Send what has just been typed, and return PARAMS with this buffer's URI."
  (dolist (buffer (opengdd--package-buffers))
    (with-current-buffer buffer
      ;; Eglot has no public way to do this.
      (when (eglot-managed-p) (eglot--signal-textDocument/didChange))))
  `(:textDocument (:uri ,(opengdd--uri (or buffer-file-name opengdd--root))) ,@params))

(defmacro opengdd--with-plain-refusals (&rest body)
  "Run BODY, and make a `user-error' of the server's refusal."
  `(condition-case refusal (progn ,@body)
     (jsonrpc-error (user-error "%s" (alist-get 'jsonrpc-error-message (cdr refusal))))))

(defvar opengdd--is-asking nil
  "Non-nil while `opengdd--ask' waits, when no timer may send a message.
Timers run while a long request is being sent.  A message of theirs
would let its answer come before jsonrpc listens for it, and be lost.")

(defun opengdd--ask (method params)
  "Return the answer to METHOD with PARAMS, about this buffer's package."
  (let ((server (or (opengdd--server) (user-error "Open a file of an OpenGDD package first")))
        (opengdd--is-asking t))
    (or (opengdd--with-plain-refusals (jsonrpc-request server method (opengdd--prepare params) :timeout 60))
        (user-error "The package is gone"))))

;;;; Following the design

(defvar-local opengdd--follower nil
  "How this buffer follows the design: a function, or nil.
It returns nil if that must wait, or else a list of a method, its
parameters, and a function of the result and the server's refusal.")

(defvar-local opengdd--behind nil
  "Non-nil if the design has changed since this buffer followed it.")

(defvar-local opengdd--awaited nil
  "The server whose answer this buffer waits for.")

(defvar opengdd--follow-timer nil
  "Runs soon after a change, so that several are taken together.")

(defun opengdd--catch-up ()
  "Let this buffer follow the design, if it is behind."
  (when (and opengdd--behind opengdd--is-asking)
    (let ((buffer (current-buffer)))
      (run-with-timer 0.05 nil (lambda ()
                                 (when (buffer-live-p buffer) (with-current-buffer buffer (opengdd--catch-up)))))))
  (when-let* ((opengdd--behind)
              ((not opengdd--is-asking))
              (opengdd--follower)
              (server (opengdd--server))
              ((not (eq opengdd--awaited server)))
              (request (funcall opengdd--follower)))
    (setq opengdd--behind nil opengdd--awaited server)
    (let* ((buffer (current-buffer))
           (finish (lambda (result &optional refusal)
                     (when (buffer-live-p buffer)
                       (with-current-buffer buffer
                         (setq opengdd--awaited nil)
                         (funcall (nth 2 request) result (plist-get refusal :message))
                         (opengdd--catch-up))))))
      (jsonrpc-async-request server (car request) (opengdd--prepare (cadr request))
                             :success-fn finish :error-fn (apply-partially finish nil) :timeout nil))))

(defun opengdd--catch-up-on-screen ()
  "Let the buffers that are on screen follow the design."
  (setq opengdd--follow-timer nil)
  (walk-windows (lambda (window) (with-current-buffer (window-buffer window) (opengdd--catch-up))) nil t))

(defun opengdd--follow (follower)
  "Make FOLLOWER this buffer's `opengdd--follower'."
  (setq opengdd--follower follower)
  (add-hook 'post-command-hook #'opengdd--catch-up nil t)
  (add-hook 'window-buffer-change-functions (lambda (_) (opengdd--catch-up-on-screen)) nil t))

(defvar opengdd-changed-hook nil
  "Run after a change of a design, of its findings or of its chosen answers.")

(cl-defmethod eglot-handle-notification
  ((_server opengdd-server) (_method (eql opengdd/dataChanged)) &rest _)
  "Let every view of a design follow it."
  (dolist (buffer (buffer-list))
    (when (buffer-local-value 'opengdd--follower buffer)
      (with-current-buffer buffer (setq opengdd--behind t))))
  (unless opengdd--follow-timer
    (setq opengdd--follow-timer (run-with-timer 0.05 nil #'opengdd--catch-up-on-screen)))
  (run-hooks 'opengdd-changed-hook))

(cl-defmethod eglot-handle-notification
  ((server opengdd-server) (_method (eql opengdd/status)) &key uri answers &allow-other-keys)
  "Note the ANSWERS that are chosen in SERVER for the package at URI."
  (setf (alist-get (file-name-as-directory (opengdd--file server uri)) (slot-value server 'answers) nil nil #'equal)
        (cl-loop for (question answer) on answers by #'cddr
                 collect (format "%s=%s" (substring (symbol-name question) 1) answer)))
  (force-mode-line-update t))

(defun opengdd-preset ()
  "Return the chosen answers of this buffer's package, as in \"pace=slow\"."
  (let ((server (opengdd--server)))
    (string-join (and server (cdr (assoc (file-name-as-directory opengdd--root) (slot-value server 'answers)))) " ")))

(provide 'opengdd-server)
;;; opengdd-server.el ends here
