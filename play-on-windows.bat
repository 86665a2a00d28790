@echo off
rem Double-click this on Windows.
setlocal
title pi-companion
if not exist "%~dp0launcher.py" goto packed

rem Without Python, "python" is only a link to the Microsoft Store, so each is tried out.
set PYTHON=py -3
%PYTHON% -c "import venv" >nul 2>nul
if %errorlevel% equ 0 goto play
set PYTHON=python
%PYTHON% -c "import venv" >nul 2>nul
if %errorlevel% equ 0 goto play
echo Python is missing. Install it from https://www.python.org/downloads/ and try again.
echo Python fehlt. Installiere es von https://www.python.org/downloads/ und starte noch mal.
goto stay

:packed
echo Unpack the download first: right-click the ZIP file and choose Extract All.
echo Entpacke zuerst den Download: Rechtsklick auf die ZIP-Datei, dann Alle extrahieren.
goto stay

:play
%PYTHON% "%~dp0launcher.py" %*
if %errorlevel% equ 0 exit /b 0

:stay
echo.
pause
exit /b 1
