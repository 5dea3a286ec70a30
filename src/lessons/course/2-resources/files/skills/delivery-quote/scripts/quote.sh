#!/bin/bash
# Usage: quote.sh CUSTOMER VANS. Run it in the skill's folder.
set -e
customer=$1
vans=$2
price_per_van=34
monthly=$((vans * price_per_van))

{
  echo "Dear $customer,"
  echo
  echo "Parcelwing for $vans vans comes to \$$monthly a month."
  echo
  cat assets/letter.txt
} > /scratch/quote.txt

echo "$vans vans: \$$monthly a month. The letter is in /scratch/quote.txt."
