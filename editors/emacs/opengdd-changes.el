;;; opengdd-changes.el --- Changes to several files of a design  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; A change to several files is one step.  Once a part of it is on disk, as a
;; moved file is, all of it is saved, and `opengdd-undo' takes all of it back.

;;; Code:

(require 'delsel)
(require 'opengdd-server)

(defconst opengdd--most-unsaved-files 50
  "A change to more files than this is saved at once.")

(cl-defstruct (opengdd--change (:constructor opengdd--change) (:copier nil))
  "What a workspace edit did."
  server
  (files nil :documentation "Lists of a file, and its text before and after.  A new file had nil.")
  (moves nil :documentation "Lists of an old and a new name.")
  (removals nil :documentation "Lists of a file and its bytes.")
  saved
  (quiet nil :documentation "Non-nil if the files that are not open stay so."))

(defvar opengdd--history nil
  "The changes that can be undone, the latest first.")

(defun opengdd--whole-text ()
  "Return all of this buffer's text."
  (save-restriction (widen) (buffer-substring-no-properties (point-min) (point-max))))

(defun opengdd--file-bytes (file)
  "Return the bytes of FILE."
  (with-temp-buffer
    (set-buffer-multibyte nil)
    (insert-file-contents-literally file)
    (buffer-string)))

(defun opengdd--write-file (text file coding)
  "Write TEXT to FILE in CODING, without a word."
  (make-directory (file-name-directory file) t)
  (let ((coding-system-for-write coding))
    (write-region text nil file nil 'silent)))

(defun opengdd--save (buffer)
  "Save BUFFER if it is modified, without a word."
  (let ((save-silently t))
    (when (buffer-modified-p buffer)
      (with-current-buffer buffer (save-buffer)))))

(defun opengdd--with-file (change file function)
  "Call FUNCTION in the text of FILE, and save that if CHANGE is saved."
  (if (and (opengdd--change-quiet change) (not (find-buffer-visiting file)))
      (with-temp-buffer
        (let ((coding 'utf-8-unix))
          (when (file-exists-p file)
            (with-coding-priority '(utf-8 utf-8-with-signature) (insert-file-contents file))
            (setq coding (merge-coding-systems last-coding-system-used coding)))
          (set-buffer-modified-p nil)
          (prog1 (funcall function)
            (when (buffer-modified-p) (opengdd--write-file nil file coding)))))
    ;; Without its folder, a new file would be read-only.
    (make-directory (file-name-directory file) t)
    (with-current-buffer (or (find-buffer-visiting file) (find-file-noselect file))
      (let ((tick (buffer-chars-modified-tick)))
        (prog1 (save-excursion (save-restriction (widen) (funcall function)))
          (when (and (opengdd--change-saved change) (/= tick (buffer-chars-modified-tick)))
            (opengdd--save (current-buffer))))))))

(defun opengdd--make-edits (edits)
  "Make the LSP text EDITS in this buffer, as one step of undo."
  (undo-boundary)
  (let ((regions (mapcar (lambda (edit) (append (opengdd--region (plist-get edit :range)) (list edit))) edits)))
    (pcase-dolist (`(,start ,end ,edit) (nreverse (cl-stable-sort regions #'< :key #'car)))
      (goto-char start)
      (delete-region start end)
      ;; An edit to an unopened file has that file's line endings, and a buffer has newlines.
      (insert (string-replace "\r\n" "\n" (plist-get edit :newText))))))

(defun opengdd--edit-file (change file edits)
  "Make the part of CHANGE in FILE, the LSP EDITS.
Return the file, and its text before and after."
  (let* ((exists (or (file-exists-p file) (find-buffer-visiting file)))
         (before nil)
         (after (opengdd--with-file change file
                                    (lambda ()
                                      (setq before (and exists (opengdd--whole-text)))
                                      (opengdd--make-edits edits)
                                      (opengdd--whole-text))))
         (buffer (get-file-buffer file)))
    ;; Saving may have added a final newline.
    (list file before (if buffer (with-current-buffer buffer (opengdd--whole-text)) after))))

(defun opengdd--moved-name (file from to)
  "Return the name of FILE once FROM has moved to TO, or nil if it stays."
  (when (or (equal file from) (string-prefix-p (file-name-as-directory from) file))
    (concat to (substring file (length from)))))

(defun opengdd--move (from to)
  "Move the file or folder FROM to TO, with its buffers, which are saved first."
  (let ((moving (cl-loop for buffer in (buffer-list)
                         for name = (buffer-local-value 'buffer-file-truename buffer)
                         for new = (and name (opengdd--moved-name (expand-file-name name) from to))
                         when new collect (cons buffer new))))
    (mapc #'opengdd--save (mapcar #'car moving))
    (rename-file from to)
    (pcase-dolist (`(,old . ,file) moving)
      (let ((new (find-file-noselect file)))
        (with-current-buffer new (goto-char (with-current-buffer old (point))))
        (dolist (window (get-buffer-window-list old nil t))
          (set-window-buffer window new))
        (kill-buffer old)))))

(defun opengdd--remove (file)
  "Delete FILE and kill its buffer.  Return its name and its bytes."
  (when-let* ((buffer (find-buffer-visiting file)))
    (opengdd--save buffer)
    (kill-buffer buffer))
  (prog1 (list file (opengdd--file-bytes file))
    (delete-file file)))

(defun opengdd--tell-server (change)
  "Name the files of CHANGE to its server, whose own watching can take seconds."
  (let ((server (opengdd--change-server change))
        (files (append (mapcar #'car (opengdd--change-files change))
                       (mapcar #'car (opengdd--change-removals change))
                       (flatten-tree (opengdd--change-moves change)))))
    (when (and (opengdd--change-saved change) (jsonrpc-running-p server))
      (jsonrpc-notify server :workspace/didChangeWatchedFiles
                      `(:changes ,(vconcat (mapcar (lambda (file) `(:uri ,(opengdd--uri file) :type 2)) files)))))))

(defun opengdd--apply (server edit &optional saved)
  "Apply the workspace EDIT of SERVER.  With SAVED, save even mere text."
  (let* ((steps (append (plist-get edit :documentChanges) nil))
         (quiet (or saved (> (length steps) opengdd--most-unsaved-files)))
         (change (opengdd--change :server server :quiet quiet
                                  :saved (or quiet (seq-some (lambda (step) (plist-get step :kind)) steps)))))
    (cl-flet ((file-at (plist key) (opengdd--file server (plist-get plist key))))
      (dolist (step steps)
        (when-let* ((document (plist-get step :textDocument))
                    (file (file-at document :uri))
                    ((if-let* ((buffer (find-buffer-visiting file)))
                         (buffer-local-value 'buffer-read-only buffer)
                       (and (file-exists-p file) (not (file-writable-p file))))))
          (user-error "%s is read-only, so nothing was changed" file)))
      (dolist (step steps)
        (pcase (plist-get step :kind)
          ("rename" (apply #'opengdd--move
                           (car (push (list (file-at step :oldUri) (file-at step :newUri))
                                      (opengdd--change-moves change)))))
          ("delete" (push (opengdd--remove (file-at step :uri)) (opengdd--change-removals change)))
          ('nil (push (opengdd--edit-file change (file-at (plist-get step :textDocument) :uri) (plist-get step :edits))
                      (opengdd--change-files change))))))
    (when steps (push change opengdd--history))
    (opengdd--tell-server change)))

(cl-defmethod eglot-handle-request
  ((server opengdd-server) (_method (eql workspace/applyEdit)) &key edit &allow-other-keys)
  "Apply the EDIT of SERVER, which is how every fix and rename arrives."
  (condition-case refusal (progn (opengdd--apply server edit) '(:applied t))
    ;; Later, or Eglot's word of success would hide it.
    (error (run-with-timer 0.1 nil #'message "%s" (error-message-string refusal))
           '(:applied :json-false))))

(defun opengdd--check-undoable (change)
  "Signal a `user-error' if undoing CHANGE would lose something."
  (pcase-dolist (`(,from ,to) (opengdd--change-moves change))
    (when (or (file-exists-p from) (not (file-exists-p to)))
      (user-error "%s cannot move back to %s" to from)))
  (pcase-dolist (`(,file) (opengdd--change-removals change))
    (when (file-exists-p file) (user-error "%s exists again" file)))
  (pcase-dolist (`(,old . ,texts) (opengdd--change-files change))
    (let ((file (or (seq-some (lambda (move) (apply #'opengdd--moved-name old move)) (opengdd--change-moves change))
                    old)))
      ;; `undo' may have taken back this file's part already.
      (unless (and (file-exists-p file) (member (opengdd--with-file change file #'opengdd--whole-text) texts))
        (user-error "%s has changed since.  Undo that first" file)))))

;;;###autoload
(defun opengdd-undo ()
  "Undo the last rename, fix or change from a view, in all its files."
  (interactive)
  (opengdd--check-undoable (or (car opengdd--history) (user-error "There is no change to undo")))
  (let ((change (pop opengdd--history)))
    (pcase-dolist (`(,file ,bytes) (opengdd--change-removals change))
      (opengdd--write-file bytes file 'no-conversion))
    (pcase-dolist (`(,from ,to) (opengdd--change-moves change))
      (opengdd--move to from))
    (pcase-dolist (`(,file ,before) (opengdd--change-files change))
      (if before
          (opengdd--with-file change file
                              (lambda () (replace-region-contents (point-min) (point-max) (lambda () before) 0.1)))
        (opengdd--remove file)
        (when (directory-empty-p (file-name-directory file))
          (delete-directory (file-name-directory file)))))
    (opengdd--tell-server change)
    (when opengdd--root (opengdd--prepare nil))))

;;;; What a fix leaves to type over

(defun opengdd--type-over-region ()
  "Let this one command replace the region, as `delete-selection-mode' does."
  (remove-hook 'pre-command-hook #'opengdd--type-over-region t)
  (let ((delete-selection-mode t))
    (delete-selection-pre-hook)))

(defun opengdd--select (file range)
  "Show FILE, with the LSP RANGE as a region to type over."
  (pop-to-buffer (find-file-noselect file))
  (pcase-let ((`(,start ,end) (opengdd--region range)))
    ;; As after a shifted motion, the next plain motion drops the region.
    (unless (eq (car-safe transient-mark-mode) 'only)
      (setq-local transient-mark-mode (cons 'only transient-mark-mode)))
    (push-mark end t t)
    (goto-char start))
  (add-hook 'pre-command-hook #'opengdd--type-over-region nil t))

(cl-defmethod eglot-handle-request
  ((server opengdd-server) (_method (eql window/showDocument))
   &key uri selection &allow-other-keys)
  "Select the SELECTION in URI, which a fix of SERVER has left to type over."
  ;; Later, because a request is handled in a buffer of its own.
  (run-with-timer 0 nil #'opengdd--select (opengdd--file server uri) selection)
  '(:success t))

(provide 'opengdd-changes)
;;; opengdd-changes.el ends here
